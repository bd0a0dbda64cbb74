#nullable enable
using System;

namespace Tickless
{
    /// <summary>What a client can be told beside its server and its storage.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Plays with this token, which is not stored, in place of the device's guest.</summary>
        public string? Token { get; set; }

        /// <summary>What the keys in storage start with. The default is made from the server's address, so a game that moves names the old one here.</summary>
        public string? StorageName { get; set; }

        /// <summary>The most commands sent in a second, or 0 for no limit. The default lets two devices share a server's default rate.</summary>
        public double CommandRate { get; set; } = 50;

        /// <summary>For how long after a click further ones gather into one command.</summary>
        public TimeSpan BatchWindow { get; set; } = TimeSpan.FromMilliseconds(50);

        /// <summary>Begins to connect to an address.</summary>
        public Func<Uri, ISocket> OpenSocket { get; set; } = address => new SystemSocket(address);

        /// <summary>Makes the requests for guests and accounts.</summary>
        public IHttp Http { get; set; } = new SystemHttp();

        internal DeviceClock Clock { get; set; } = new DeviceClock();
    }
}
