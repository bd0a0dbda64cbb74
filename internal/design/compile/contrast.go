package compile

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"example.com/tickless/engine/registry"
)

// leastContrast is what WCAG asks of large text. Below it, hardly anyone reads with ease.
const leastContrast = 3

// checkContrast warns of colours that cannot be read on each other, in the look itself or under one of its themes.
func (r *reader) checkContrast(look *registry.Look) {
	if !r.checkColors(look.Base, look.Base) {
		return
	}
	for _, theme := range look.Themes {
		r.checkColors(look.Base, theme)
	}
}

func (r *reader) checkColors(base, theme registry.Theme) (readable bool) {
	colors := map[string]string{}
	for _, given := range [][]registry.Named{base.Colors, theme.Colors} {
		for _, color := range given {
			colors[color.Name] = color.Value
		}
	}
	if ground := cmp.Or(colors["background"], colors["card"]); colors["text"] == "" && ground != "" {
		// The page's own text is nearly black or nearly white, whichever suits the ground.
		colors["text"] = "#000000"
		if contrast(ground, "#ffffff") > contrast(ground, "#000000") {
			colors["text"] = "#ffffff"
		}
	}
	for _, front := range []string{"text", "accent", "good", "bad", "highlight"} {
		for _, back := range []string{"background", "card"} {
			if colors[front] != "" && colors[back] != "" && contrast(colors[front], colors[back]) < leastContrast {
				message := fmt.Sprintf("%s, which is %s here, is hard to read on the %s %s", front, colors[front], back, colors[back])
				r.add(registry.Problem{Path: theme.Path().To("colors"), Message: message}, true)
				return false
			}
		}
	}
	return true
}

func contrast(a, b string) float64 {
	first, second := luminance(a)+0.05, luminance(b)+0.05
	return max(first/second, second/first)
}

// luminance is WCAG's, of a colour that linking has checked.
func luminance(color string) (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		level, _ := strconv.ParseUint(color[1+2*i:3+2*i], 16, 8)
		if part := float64(level) / 255; part <= 0.04045 {
			sum += weight * part / 12.92
		} else {
			sum += weight * math.Pow((part+0.055)/1.055, 2.4)
		}
	}
	return sum
}
