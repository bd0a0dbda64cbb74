#nullable enable
using System;

namespace Tickless
{
    // Amounts as the server writes them.
    public readonly partial struct Amount
    {
        private const int SmallestPlainPower = -7;

        /// <summary>Reads a number such as 12, 0.5 or 1e400, in any culture. It is rounded down to the server's precision and range.</summary>
        /// <exception cref="FormatException">It is no such number.</exception>
        public static Amount Parse(string text)
        {
            if (TryParse(text, out var amount)) return amount;
            var start = text?.Substring(0, Math.Min(text.Length, 60));
            throw new FormatException($"\"{start}\" is not an amount, such as 12, 0.5 or 1e400");
        }

        /// <summary>Does as <see cref="Parse"/>, and says whether it could.</summary>
        public static bool TryParse(ReadOnlySpan<char> text, out Amount amount)
        {
            amount = default;
            var sign = TakeSign(ref text);
            var whole = TakeDigits(ref text);
            var fraction = Take(ref text, '.') ? TakeDigits(ref text) : default;
            long exponent = 0;
            if ((Take(ref text, 'e') || Take(ref text, 'E')) && !TakeExponent(ref text, out exponent)) return false;
            if (!text.IsEmpty || whole.Length + fraction.Length == 0) return false;

            ulong high = 0, low = 0;
            int taken = 0, zeros = 0;
            var inexact = false;
            for (var i = 0; i < whole.Length + fraction.Length; i++)
            {
                var digit = (ulong)((i < whole.Length ? whole[i] : fraction[i - whole.Length]) - '0');
                if (taken == 0 && digit == 0) zeros++;
                else if (taken < LimbDigits) high += digit * Tens[LimbDigits - ++taken];
                else if (taken < 2 * LimbDigits) low += digit * Tens[2 * LimbDigits - ++taken];
                else inexact |= digit > 0;
            }
            amount = RoundDown(sign, new Wide(high, low, 0, inexact), exponent + whole.Length - zeros - 1);
            return true;
        }

        /// <summary>All digits, as the server writes them. For players, see <see cref="NumberFormat"/>.</summary>
        public override string ToString()
        {
            if (Sign == 0) return "0";
            Span<char> all = stackalloc char[Precision];
            WriteDigits(all);
            var digits = ((ReadOnlySpan<char>)all).TrimEnd('0');
            var plain = Power >= SmallestPlainPower && Power < Precision;
            var text = new TextBuffer(stackalloc char[TextBuffer.LongestNumber]);
            if (Sign < 0) text.Add("-");
            text.AddPointed(digits, plain ? (int)Power + 1 : 1);
            if (!plain) text.AddExponent(Power > 0 ? "e+" : "e", Power);
            return text.ToString();
        }

        /// <summary>Writes all 34 digits.</summary>
        internal void WriteDigits(Span<char> digits)
        {
            var rest = _low / LastUnit;
            for (var i = Precision - 1; i >= 0; i--)
            {
                if (i == LimbDigits - 1) rest = _high;
                digits[i] = (char)('0' + rest % 10);
                rest /= 10;
            }
        }

        private static bool Take(ref ReadOnlySpan<char> text, char wanted)
        {
            if (text.IsEmpty || text[0] != wanted) return false;
            text = text.Slice(1);
            return true;
        }

        private static int TakeSign(ref ReadOnlySpan<char> text) => !Take(ref text, '+') && Take(ref text, '-') ? -1 : 1;

        private static ReadOnlySpan<char> TakeDigits(ref ReadOnlySpan<char> text)
        {
            var length = 0;
            while (length < text.Length && text[length] >= '0' && text[length] <= '9') length++;
            var digits = text.Slice(0, length);
            text = text.Slice(length);
            return digits;
        }

        private static bool TakeExponent(ref ReadOnlySpan<char> text, out long exponent)
        {
            var sign = TakeSign(ref text);
            var digits = TakeDigits(ref text);
            long size = 0;
            foreach (var digit in digits) size = Math.Min(size * 10 + (digit - '0'), MaxPower + 1);
            exponent = sign * size;
            return !digits.IsEmpty && size <= MaxPower;
        }
    }
}
