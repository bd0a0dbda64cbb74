package console

import (
	"errors"
	"math"
	"net/http"
	"slices"

	"example.com/tickless/engine/admin"
	"example.com/tickless/internal/operate/stats"
)

var statsRoutes = slices.Concat(
	jsonAndCSV("GET /v1/stats/players", func(c *call, p stats.Period) (*stats.Players, error) { return c.Statistics(c.log).Players(c.ctx, p) }),
	jsonAndCSV("GET /v1/stats/online", func(c *call, p stats.Period) (*stats.Online, error) { return c.Statistics(c.log).Online(c.ctx, p) }),
	jsonAndCSV("GET /v1/stats/economy", func(c *call, p stats.Period) (*stats.Economy, error) { return c.Statistics(c.log).Economy(c.ctx, p) }),
	jsonAndCSV("GET /v1/stats/health", func(c *call, p stats.Period) (*stats.Health, error) { return c.Statistics(c.log).Health(c.ctx, p) }),
	jsonAndCSV("GET /v1/stats/progress", (*call).progress),
	jsonAndCSV("POST /v1/stats/progress", (*call).progress),
	[]route{statsJSON("GET /v1/stats/flows", (*call).flows), statsCSV("GET /v1/stats/flows", (*call).flowsOfOneOrAll)},
)

func jsonAndCSV[T stats.Table](pattern string, read func(*call, stats.Period) (T, error)) []route {
	return []route{statsJSON(pattern, read), statsCSV(pattern, read)}
}

func statsJSON[T any](pattern string, read func(*call, stats.Period) (T, error)) route {
	return handle(pattern, admin.ReadOnly, func(c *call) (result T, err error) {
		days, err := c.number("days")
		if err != nil {
			return result, err
		}
		result, err = read(c, stats.Period{Days: int(min(days, math.MaxInt32)), To: c.query("to")})
		if bad, refused := errors.AsType[stats.BadRequest](err); refused {
			err = &admin.Refusal{Code: admin.BadRequest, Message: bad.Error()}
		}
		return result, err
	})
}

// statsCSV answers under the pattern with .csv at its end.
func statsCSV[T stats.Table](pattern string, read func(*call, stats.Period) (T, error)) route {
	asJSON := statsJSON(pattern, read)
	return handle(pattern+".csv", admin.ReadOnly, func(c *call) (any, error) {
		table, err := asJSON.answer(c)
		if err != nil {
			return nil, err
		}
		c.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		if err := stats.WriteCSV(c.w, table.(T)); err != nil {
			panic(http.ErrAbortHandler) // The status is out, so only a broken connection can say that this is not all.
		}
		return nil, nil
	})
}

func (c *call) flows(period stats.Period) (*stats.Flows, error) {
	return c.Statistics(c.log).Flows(c.ctx, c.query("id"), period)
}

func (c *call) flowsOfOneOrAll(period stats.Period) (stats.Table, error) {
	if c.query("id") == "" {
		return c.Statistics(c.log).AllFlows(c.ctx, period)
	}
	return c.flows(period)
}

// progress takes a simulation as the body of a POST, which changes nothing.
func (c *call) progress(stats.Period) (*stats.Progress, error) {
	version, err := c.number("version")
	if err != nil {
		return nil, err
	}
	progress, err := c.Statistics(c.log).Progress(c.ctx, int(min(version, math.MaxInt32)))
	if err == nil && c.r.Method == http.MethodPost {
		err = progress.Compare(c.r.Body)
	}
	return progress, err
}
