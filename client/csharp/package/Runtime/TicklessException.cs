#nullable enable
using System;

namespace Tickless
{
    /// <summary>Why a call failed, or why there is no connection. The message is fit to show to the player.</summary>
    public sealed class TicklessException : Exception
    {
        internal TicklessException(string code, string message, bool retryable = false, Exception? cause = null) : base(message, cause)
        {
            Code = code;
            Retryable = retryable;
        }

        /// <summary>The server's code, or one of the client's own, such as "unreachable" or "closed".</summary>
        public string Code { get; }

        /// <summary>Says that the same call may succeed later.</summary>
        public bool Retryable { get; }

        internal static TicklessException Unreachable(string message = "The server cannot be reached.", Exception? cause = null) =>
            new TicklessException("unreachable", message, true, cause);

        internal static TicklessException Closed() => new TicklessException("closed", "The client was closed.");
    }
}
