#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>A whole number from 1, or as many as can be had. The default is 1.</summary>
    public readonly struct Count
    {
        private readonly Amount? _number;
        private readonly bool _max;

        private Count(Amount? number, bool max) => (_number, _max) = (number, max);

        /// <summary>As many as can be had.</summary>
        public static Count Max => new Count(null, true);

        /// <summary>So many, or none at all.</summary>
        public static implicit operator Count(long number) => new Count(number, false);

        /// <summary>So many, or none at all.</summary>
        public static implicit operator Count(Amount number) => new Count(number, false);

        /// <summary>As the wire has it, which leaves out 1.</summary>
        internal string? Text => _max ? "max" : _number == 1 ? null : _number?.ToString();
    }

    /// <summary>A command's answer.</summary>
    public sealed class Outcome
    {
        internal Outcome(AckMessage ack, Amount count) =>
            (Count, Revision, Table, Unfinished, Drawn) = (count, ack.Revision, ack.Table, ack.Unfinished, ack.Drawn);

        internal Outcome(string code, string message) => (Code, Message) = (code, message);

        /// <summary>Says that it was done, and is on the server's disk.</summary>
        public bool Ok => Code == null;

        /// <summary>Why it was not done: the server's code, or one of the client's own.</summary>
        public string? Code { get; }

        /// <summary>The same in words.</summary>
        public string? Message { get; }

        /// <summary>How many were done.</summary>
        public Amount Count { get; }

        /// <summary>The player's revision after it was done.</summary>
        public long Revision { get; }

        /// <summary>The code of the table, for a command at one.</summary>
        public string? Table { get; }

        /// <summary>Says that <see cref="Tickless.Count.Max"/> stopped at its limit while more could be had.</summary>
        public bool Unfinished { get; }

        /// <summary>What an action's outcomes brought, in the whole batch if it went out in one.</summary>
        public Drawn? Drawn { get; }

        /// <inheritdoc/>
        public override string ToString() => Ok ? $"ok: {Count}" : $"{Code}: {Message}";
    }
}

namespace Tickless.Wire
{
    public sealed partial class CommandMessage
    {
        private const int LongestName = 1024;
        private const int LongestCommand = 16_000;

        /// <summary>Says whether several in a row mean the same as one with a count.</summary>
        internal bool IsClick => Count == null && Op is "act" or "buy" or "sell";

        internal bool IsAtTable => Op is "open" or "join" or "leave" or "move" or "sitOut" or "sitIn";

        /// <summary>The player's own entry that it is for, if any.</summary>
        internal string? EntryId => IsAtTable || Op == "guild" ? null : Target;

        /// <summary>How much of an allowance it needs.</summary>
        internal double Uses => Amount.TryParse(Count, out var count) ? count.ToDouble() : 1;

        /// <summary>Says what is wrong with a command that the server might not even answer.</summary>
        internal string? Mistake()
        {
            var targeted = Op is "open" or "move" || Op is not ("claim" or "guild") && !IsAtTable;
            if (targeted && !IsSendable(Target)) return "the target must be an id";
            if (Op == "guild" && !new[] { Target, Guild, Text, Member }.All(text => IsSendable(text ?? ""))) return "that is too long";
            if (Op != "open" && IsAtTable && !IsSendable(Table)) return "the table must be given by its code";
            if (Amount.TryParse(Count, out var count) && (count < 1 || !count.IsWhole)) return $"the count must be a whole number from 1, or \"max\", and is {Count}";
            return MaxPrice.Keys.All(IsSendable) && ToString().Length <= LongestCommand ? null : "maxPrice must hold a few amounts by id";
        }

        /// <summary>Makes the message for so many of this command.</summary>
        internal CommandMessage Batched(string id, long size)
        {
            var batch = (CommandMessage)MemberwiseClone();
            batch.Id = id;
            if (size == 1) return batch;
            batch.Count = size.ToString(CultureInfo.InvariantCulture);
            if (MaxPrice.Count > 0) batch.MaxPrice = MaxPrice.ToDictionary(part => part.Key, part => part.Value * size);
            return batch;
        }

        /// <summary>Copies a price, since its owner may change it while the command waits.</summary>
        internal static IReadOnlyDictionary<string, Amount> Limit(IReadOnlyDictionary<string, Amount>? maxPrice) =>
            maxPrice?.ToDictionary(part => part.Key, part => part.Value) ?? Empty<Amount>.Dictionary;

        /// <summary>Half of a surrogate pair does not survive UTF-8.</summary>
        private static bool IsSendable(string? name) =>
            name != null && Encoding.UTF8.GetBytes(name) is { Length: <= LongestName } bytes && string.Equals(Encoding.UTF8.GetString(bytes), name, StringComparison.Ordinal);
    }
}
