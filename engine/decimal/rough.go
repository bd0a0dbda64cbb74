package decimal

// tenthPowers holds 2^58 / 10^k, for as long as that is not 0.
var tenthPowers = func() (list [18]uint64) {
	for k := range list {
		list[k] = 1 << 58 / pow10[k]
	}
	return list
}()

// roughUnit undoes the shifts in RoughConvolution.
var roughUnit = FromInt(1 << 56)

// RoughConvolution returns the sum of the products of a, read forwards, and b, read backwards. It is
// good to 14 digits of the greatest product, and several times as fast as Mul and Add. Both have at most 32 numbers.
func RoughConvolution(a, b []Decimal) Decimal {
	b = b[:len(a)]
	var top int64
	for i := range a {
		top = max(top, a[i].level()+b[len(b)-1-i].level())
	}
	var sum uint128
	for i := range a {
		x, y := &a[i], &b[len(b)-1-i]
		if gap := uint64(top - x.level() - y.level()); gap < uint64(len(tenthPowers)) {
			both := product(x.hi, y.hi)
			term, sign := product(both.hi<<14|both.lo>>50, tenthPowers[gap]), uint64(polarityOf(x.signedLevel^y.signedLevel))
			sum = sum.add(uint128{term.hi ^ sign, term.lo ^ sign}).add(uint128{0, sign & 1})
		}
	}
	return New(int64(sum.hi+sum.lo>>63), top-2*bias-2*(limbDigits-1)).Mul(roughUnit)
}
