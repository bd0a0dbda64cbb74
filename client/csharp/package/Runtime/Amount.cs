#nullable enable
using System;
using System.Globalization;

namespace Tickless
{
    /// <summary>
    /// A decimal of the server's size: 34 digits, and exponents to 9e15. Comparisons are exact, and
    /// results are rounded down in the last digit. Only conversions to text and from floats allocate.
    /// </summary>
    public readonly partial struct Amount : IEquatable<Amount>, IComparable<Amount>
    {
        internal const int Precision = 34;
        private const int LimbDigits = 18;
        private const ulong Limb = 1_000_000_000_000_000_000;
        private const ulong HalfLimb = 1_000_000_000;
        /// <summary>The 34th digit's unit, in the low limb.</summary>
        private const ulong LastUnit = 100;
        private const long MaxPower = 9_000_000_000_000_000;

        private static readonly ulong[] Tens = PowersOfTen();

        // Two limbs hold 36 digits. The first is not 0 and the last two are, so each number has one form.
        private readonly ulong _high;
        private readonly ulong _low;

        private Amount(int sign, ulong high, ulong low, long power)
        {
            Sign = sign;
            _high = high;
            _low = low;
            Power = power;
        }

        /// <summary>-1, 0 or 1.</summary>
        public int Sign { get; }

        /// <summary>The power of ten of the first digit.</summary>
        public long Power { get; }

        internal bool IsWhole
        {
            get
            {
                if (Power < 0) return false;
                if (Power < LimbDigits) return _low == 0 && _high % Tens[LimbDigits - 1 - Power] == 0;
                return Power >= Precision || _low % Tens[2 * LimbDigits - 1 - Power] == 0;
            }
        }

        /// <summary>The largest amount below this one.</summary>
        internal Amount JustBelow => this + new Amount(-1, Limb / 10, 0, Power - 2 * Precision);

        /// <summary>Is exact.</summary>
        public static implicit operator Amount(long number) => Scaled(number, 0);

        /// <summary>Takes the number as it prints, so 0.1 is exactly a tenth.</summary>
        /// <exception cref="FormatException">It is not finite.</exception>
        public static explicit operator Amount(double number) => Parse(number.ToString("R", CultureInfo.InvariantCulture));

        /// <inheritdoc cref="op_Explicit(double)"/>
        public static explicit operator Amount(float number) => Parse(number.ToString("R", CultureInfo.InvariantCulture));

        /// <summary>Gives units × 10^exponent.</summary>
        internal static Amount Scaled(long units, int exponent)
        {
            var size = units < 0 ? unchecked(0 - (ulong)units) : (ulong)units;
            return RoundDown(Math.Sign(units), new Wide(size, 0, 0, false), LimbDigits - 1 + exponent);
        }

        /// <summary>The nearest float, to about 16 digits. It is infinite past 1.8e308.</summary>
        public double ToDouble() => Ratio(this, 1);

        /// <summary>a ÷ b as a float, for bars and estimates. Both may be far beyond a float's range.</summary>
        public static double Ratio(Amount a, Amount b)
        {
            if (a.Sign == 0) return 0;
            if (b.Sign == 0) return a.Sign * double.PositiveInfinity;
            double above = a._high, below = b._high, shift = a.Power - b.Power;
            // Small powers of ten are exact, so one division at the end keeps 20 and 0.2 as they print.
            if (shift >= 0 && shift < LimbDigits) below /= Tens[(int)shift];
            else if (shift < 0 && shift > -LimbDigits) below *= Tens[(int)-shift];
            else return a.Sign * b.Sign * (above / below) * Math.Pow(10, shift);
            return a.Sign * b.Sign * (above / below);
        }

        /// <summary>The lesser of two.</summary>
        public static Amount Min(Amount a, Amount b) => b < a ? b : a;

        /// <summary>The greater of two.</summary>
        public static Amount Max(Amount a, Amount b) => b > a ? b : a;

        /// <summary>The sum, rounded down.</summary>
        public static Amount operator +(Amount a, Amount b)
        {
            if (a.Sign == 0) return b;
            if (b.Sign == 0) return a;
            if (CompareSizes(a, b) < 0) (a, b) = (b, a);
            var small = new Wide(b._high, b._low, 0, false).ShiftedRight(a.Power - b.Power);
            if (a.Sign == b.Sign)
            {
                var sum = a._low + small.Low;
                return RoundDown(a.Sign, new Wide(a._high + small.High + sum / Limb, sum % Limb, small.Guard, small.Inexact), a.Power);
            }
            // Each limb borrows one from the next, and gives it back if it was not needed.
            var guard = Limb - small.Guard - (small.Inexact ? 1UL : 0);
            var low = Limb + a._low - small.Low - 1 + guard / Limb;
            var high = a._high + low / Limb - 1 - small.High;
            return RoundDown(a.Sign, new Wide(high, low % Limb, guard % Limb, small.Inexact), a.Power);
        }

        /// <summary>The same with the other sign.</summary>
        public static Amount operator -(Amount a) => new Amount(-a.Sign, a._high, a._low, a.Power);

        /// <summary>The difference, rounded down.</summary>
        public static Amount operator -(Amount a, Amount b) => a + -b;

        /// <summary>The product, rounded down.</summary>
        public static Amount operator *(Amount a, Amount b)
        {
            // Limbs of nine digits, lowest first, keep a column's sum within 64 bits.
            Span<ulong> x = stackalloc[] { a._low % HalfLimb, a._low / HalfLimb, a._high % HalfLimb, a._high / HalfLimb };
            Span<ulong> y = stackalloc[] { b._low % HalfLimb, b._low / HalfLimb, b._high % HalfLimb, b._high / HalfLimb };
            Span<ulong> p = stackalloc ulong[8];
            p.Clear();
            for (var i = 0; i < 4; i++)
            {
                for (var j = 0; j < 4; j++) p[i + j] += x[i] * y[j];
            }
            for (var i = 0; i < 7; i++)
            {
                p[i + 1] += p[i] / HalfLimb;
                p[i] %= HalfLimb;
            }
            var product = new Wide(p[7] * HalfLimb + p[6], p[5] * HalfLimb + p[4], p[3] * HalfLimb + p[2], p[1] + p[0] > 0);
            return RoundDown(a.Sign * b.Sign, product, a.Power + b.Power + 1);
        }

        /// <inheritdoc/>
        public int CompareTo(Amount other) => Sign != other.Sign ? Sign.CompareTo(other.Sign) : Sign * CompareSizes(this, other);

        /// <inheritdoc/>
        public bool Equals(Amount other) => CompareTo(other) == 0;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Amount other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Sign, _high, _low, Power);

#pragma warning disable CS1591 // These mean what they do for any number.
        public static bool operator ==(Amount a, Amount b) => a.CompareTo(b) == 0;
        public static bool operator !=(Amount a, Amount b) => a.CompareTo(b) != 0;
        public static bool operator <(Amount a, Amount b) => a.CompareTo(b) < 0;
        public static bool operator <=(Amount a, Amount b) => a.CompareTo(b) <= 0;
        public static bool operator >(Amount a, Amount b) => a.CompareTo(b) > 0;
        public static bool operator >=(Amount a, Amount b) => a.CompareTo(b) >= 0;
#pragma warning restore CS1591

        private static int CompareSizes(Amount a, Amount b)
        {
            if (a.Power != b.Power) return a.Power.CompareTo(b.Power);
            return a._high != b._high ? a._high.CompareTo(b._high) : a._low.CompareTo(b._low);
        }

        /// <summary>Brings a result to the server's precision and range. The power is that of the high limb's 18th digit from the right.</summary>
        private static Amount RoundDown(int sign, Wide digits, long power)
        {
            if (digits.High == 0 && digits.Low == 0 && digits.Guard == 0) return default;
            if (digits.High >= Limb)
            {
                digits = digits.ShiftedRight(1);
                power++;
            }
            while (digits.High < Limb / 10)
            {
                var places = 1;
                while (places < LimbDigits && digits.High < Tens[LimbDigits - 1 - places]) places++;
                digits = digits.ShiftedLeft(places);
                power -= places;
            }
            ulong high = digits.High, low = digits.Low / LastUnit * LastUnit;
            if (sign < 0 && (digits.Inexact || digits.Guard > 0 || low != digits.Low))
            {
                high += (low + LastUnit) / Limb;
                low = (low + LastUnit) % Limb;
            }
            if (high == Limb)
            {
                high /= 10;
                power++;
            }
            if (power < -MaxPower) return default;
            return power > MaxPower ? new Amount(sign, Limb - 1, Limb - LastUnit, MaxPower) : new Amount(sign, high, low, power);
        }

        private static ulong[] PowersOfTen()
        {
            var tens = new ulong[LimbDigits + 1];
            tens[0] = 1;
            for (var i = 1; i < tens.Length; i++) tens[i] = tens[i - 1] * 10;
            return tens;
        }

        /// <summary>Three limbs of a result that is not yet rounded. Inexact says that more digits follow, and not all are 0.</summary>
        private readonly struct Wide
        {
            public readonly ulong High, Low, Guard;
            public readonly bool Inexact;

            public Wide(ulong high, ulong low, ulong guard, bool inexact) => (High, Low, Guard, Inexact) = (high, low, guard, inexact);

            public Wide ShiftedRight(long places)
            {
                if (places >= 3 * LimbDigits) return new Wide(0, 0, 0, true);
                if (places > LimbDigits) return ShiftedRight(LimbDigits).ShiftedRight(places - LimbDigits);
                ulong unit = Tens[places], rest = Tens[LimbDigits - places];
                return new Wide(High / unit, High % unit * rest + Low / unit, Low % unit * rest + Guard / unit, Inexact || Guard % unit > 0);
            }

            public Wide ShiftedLeft(int places)
            {
                ulong unit = Tens[places], rest = Tens[LimbDigits - places];
                return new Wide(High * unit + Low / rest, Low % rest * unit + Guard / rest, Guard % rest * unit, Inexact);
            }
        }
    }
}
