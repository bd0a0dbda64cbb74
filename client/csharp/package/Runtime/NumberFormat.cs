#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tickless
{
    /// <summary>How numbers from 1,000 are written.</summary>
    public enum Notation
    {
        /// <summary>12.3K</summary>
        Suffix,
        /// <summary>1.23e4</summary>
        Scientific,
        /// <summary>12.3e3</summary>
        Engineering,
    }

    /// <summary>What becomes of the digits that are not shown.</summary>
    public enum Rounding
    {
        /// <summary>A half goes away from zero. For rates, gains and the like.</summary>
        Nearest,
        /// <summary>Never more than the true number. For balances.</summary>
        Down,
        /// <summary>Never less than the true number. For prices.</summary>
        Up,
    }

    /// <summary>Writes numbers and lengths of time as players read them.</summary>
    public sealed class NumberFormat
    {
        private const int SmallestPlainPower = -4;
        private static readonly string[] ShortScale = { "K", "M", "B", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No", "Dc" };
        private static readonly (string Name, int Seconds)[] Units = { ("y", 365 * 86_400), ("d", 86_400), ("h", 3600), ("m", 60), ("s", 1) };

        private readonly Notation _notation;
        private readonly int _digits;
        private readonly string[] _suffixes;
        private readonly int _longest;

        /// <param name="notation">How numbers from 1,000 are written.</param>
        /// <param name="digits">Significant digits, from 3 to 34.</param>
        /// <param name="suffixes">The names of 1e3, 1e6 and so on. Past the last, numbers are scientific.</param>
        public NumberFormat(Notation notation = Notation.Suffix, int digits = 3, IEnumerable<string>? suffixes = null)
        {
            _notation = notation;
            _digits = Math.Clamp(digits, 3, Amount.Precision);
            _suffixes = suffixes?.ToArray() ?? ShortScale;
            _longest = TextBuffer.LongestNumber + _suffixes.Select(suffix => suffix.Length).DefaultIfEmpty().Max();
        }

        /// <summary>Three digits, with K, M, B and so on.</summary>
        public static NumberFormat Default { get; } = new NumberFormat();

        /// <summary>Rounds down, so that a balance never looks like enough for a price that it cannot pay.</summary>
        public string Balance(Amount amount) => Format(amount, Rounding.Down);

        /// <summary>Rounds up, so that a price never looks covered by a balance that cannot pay it.</summary>
        public string Price(Amount amount) => Format(amount, Rounding.Up);

        /// <summary>To the nearest, 999,499 is 999K and 999,500 is 1.00M.</summary>
        public string Format(Amount amount, Rounding rounding = Rounding.Nearest)
        {
            Span<char> text = stackalloc char[_longest];
            return new string(text.Slice(0, Write(amount, rounding, text)));
        }

        /// <summary>Formats without allocating, and gives the length. 64 characters and the longest suffix are always enough.</summary>
        /// <exception cref="ArgumentException">The text does not fit.</exception>
        public int Write(Amount amount, Rounding rounding, Span<char> destination)
        {
            Span<char> digits = stackalloc char[Amount.Precision];
            amount.WriteDigits(digits);
            // Rounding comes before the choice of unit, so that a carry gives 1.00M and not 1000K.
            var carried = GoesAwayFromZero(amount.Sign, digits.Slice(_digits), rounding) && Increase(digits.Slice(0, _digits));
            var length = Write(amount.Sign, digits.Slice(0, _digits), amount.Power + (carried ? 1 : 0), destination);
            return length <= destination.Length ? length : throw new ArgumentException($"The number needs {length} characters.", nameof(destination));
        }

        /// <summary>Writes milliseconds in their two largest units, as in "2h 5m". Seconds round up, so only no time at all is "0s".</summary>
        public static string Duration(double milliseconds)
        {
            if (!(milliseconds < double.PositiveInfinity)) return "never";
            var seconds = Math.Ceiling(milliseconds / 1000);
            var place = Array.FindIndex(Units, unit => seconds >= unit.Seconds);
            if (place < 0) return "0s";
            var large = Units[place];
            var count = Math.Floor(seconds / large.Seconds);
            if (count >= 1000) return Default.Format((Amount)count) + " years";
            var small = Units[Math.Min(place + 1, Units.Length - 1)];
            var rest = (int)(seconds % large.Seconds / small.Seconds);
            return rest > 0 ? $"{(int)count}{large.Name} {rest}{small.Name}" : $"{(int)count}{large.Name}";
        }

        private int Write(int sign, ReadOnlySpan<char> digits, long power, Span<char> destination)
        {
            var text = new TextBuffer(destination);
            if (sign < 0) text.Add("-");
            var extra = (int)((power % 3 + 3) % 3);
            var group = (power - extra) / 3;
            if (power >= SmallestPlainPower && power < 3)
            {
                text.AddPointed(digits.TrimEnd('0'), (int)power + 1);
            }
            else if (_notation == Notation.Suffix && group >= 1 && group <= _suffixes.Length)
            {
                text.AddPointed(digits, extra + 1);
                text.Add(_suffixes[group - 1]);
            }
            else
            {
                var shift = _notation == Notation.Engineering ? extra : 0;
                text.AddPointed(digits, shift + 1);
                text.AddExponent("e", power - shift);
            }
            return text.Length;
        }

        private static bool GoesAwayFromZero(int sign, ReadOnlySpan<char> hidden, Rounding rounding)
        {
            if (hidden.TrimEnd('0').IsEmpty) return false;
            return rounding == Rounding.Nearest ? hidden[0] >= '5' : (rounding == Rounding.Up) == (sign > 0);
        }

        /// <summary>Adds one to the last digit, and says whether that made a further power of ten.</summary>
        private static bool Increase(Span<char> digits)
        {
            for (var i = digits.Length - 1; i >= 0; i--)
            {
                digits[i] = digits[i] == '9' ? '0' : (char)(digits[i] + 1);
                if (digits[i] != '0') return false;
            }
            digits[0] = '1';
            return true;
        }
    }
}
