#nullable enable
using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Security.Cryptography;

namespace Tickless
{
    /// <summary>The device's two clocks, in milliseconds. Tests replace them.</summary>
    internal class DeviceClock
    {
        /// <summary>Never jumps, but can stand still while the device sleeps.</summary>
        public virtual double Elapsed => Stopwatch.GetTimestamp() * (1000.0 / Stopwatch.Frequency);

        /// <summary>Unix time, as far as the device knows it.</summary>
        public virtual long Date => DateTimeOffset.UtcNow.ToUnixTimeMilliseconds();
    }

    /// <summary>The times of one frame. The server's is kept without trusting the device's date.</summary>
    internal sealed class Clock
    {
        /// <summary>A difference beyond this is a sleep or a clock that jumped, and not a slow message.</summary>
        private const int Jump = 5000;

        private readonly DeviceClock _device;
        private double _offset;
        private double _deviceOffset;

        public Clock(DeviceClock device)
        {
            _device = device;
            Elapsed = device.Elapsed;
        }

        /// <summary>The steady clock as this frame began.</summary>
        public double Elapsed { get; private set; }

        /// <summary>The steady clock now.</summary>
        public double Fresh => _device.Elapsed;

        public long Date => _device.Date;

        /// <summary>Is never ahead of the server, since each reading was already old when it arrived.</summary>
        public long Server => (long)(Elapsed + _offset);

        /// <summary>Begins a frame. It says whether the device may have slept since the last, so that only a new connection can tell the time.</summary>
        public bool Advance()
        {
            var before = Elapsed;
            Elapsed = Fresh;
            var slept = Elapsed - before > Jump || Math.Abs(Date - Elapsed - _deviceOffset) > Jump;
            if (slept) _deviceOffset = Date - Elapsed;
            return slept;
        }

        /// <summary>Starts from a new connection's first reading.</summary>
        public void Set(long serverTime) => _offset = serverTime - Fresh;

        /// <summary>Takes a further reading. The least delayed one wins, so that time does not run backwards.</summary>
        public void Observe(long serverTime)
        {
            var behind = Fresh + _offset - serverTime;
            if (behind < 0 || behind > Jump) _offset -= behind;
        }
    }

    internal static class Chance
    {
        public static string Hex(int digits) => string.Concat(Enumerable.Range(0, digits).Select(_ => "0123456789abcdef"[RandomNumberGenerator.GetInt32(16)]));

        /// <summary>Makes a UUID of version 7.</summary>
        public static string CommandId(long time) => $"{time.ToString("x12", CultureInfo.InvariantCulture).Insert(8, "-")}-7{Hex(3)}-8{Hex(3)}-{Hex(12)}";

        /// <summary>The wait after so many failures in a row. It doubles up to 10 s, and is spread so that clients do not return as one.</summary>
        public static double Backoff(int failures) => Math.Min(200 * Math.Pow(2, failures), 10_000) * RandomNumberGenerator.GetInt32(500, 1000) / 1000;
    }
}
