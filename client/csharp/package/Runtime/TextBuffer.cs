#nullable enable
using System;

namespace Tickless
{
    /// <summary>Writes a number into the caller's memory. What does not fit is only counted.</summary>
    internal ref struct TextBuffer
    {
        /// <summary>Enough for a sign, 34 digits, a point and an exponent.</summary>
        public const int LongestNumber = 64;

        private readonly Span<char> _room;

        public TextBuffer(Span<char> room)
        {
            _room = room;
            Length = 0;
        }

        public int Length { get; private set; }

        public void Add(string text)
        {
            foreach (var letter in text) Add(letter);
        }

        /// <summary>Adds digits with a point after the first so many, which may be none or more than there are.</summary>
        public void AddPointed(ReadOnlySpan<char> digits, int whole)
        {
            if (whole <= 0) Add('0');
            for (var i = Math.Min(whole, 0); i < Math.Max(whole, digits.Length); i++)
            {
                if (i == whole) Add('.');
                Add(i >= 0 && i < digits.Length ? digits[i] : '0');
            }
        }

        public void AddExponent(string mark, long power)
        {
            Add(mark);
            if (power < 0) Add('-');
            long size = Math.Abs(power), unit = 1;
            while (unit <= size / 10) unit *= 10;
            for (; unit > 0; unit /= 10) Add((char)('0' + size / unit % 10));
        }

        public override string ToString() => new string(_room.Slice(0, Length));

        private void Add(char letter)
        {
            if (Length < _room.Length) _room[Length] = letter;
            Length++;
        }
    }
}
