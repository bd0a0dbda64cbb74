#nullable enable
using System;
using System.Collections.Generic;

namespace Tickless
{
    /// <summary>Where a running action, a buff or a cooldown stands.</summary>
    public readonly struct Countdown
    {
        internal Countdown(long left, long length)
        {
            Left = Math.Max(left, 0);
            Done = length > 0 ? Math.Clamp(1 - (double)left / length, 0, 1) : 0;
        }

        /// <summary>Milliseconds to go.</summary>
        public long Left { get; }

        /// <summary>From 0 at its start to 1 at its end.</summary>
        public double Done { get; }
    }

    // What happens between two views. No estimate of a steady amount is above the server's own.
    public sealed partial class Scene
    {
        private const int AllowanceSeconds = 5;
        /// <summary>Keeps a float's error from costing a whole use.</summary>
        private const double Slack = 1e-9;

        /// <summary>By curved amount, the least price in view that it does not cover. Only the server may say that it does.</summary>
        private readonly Dictionary<string, Amount> _ceilings = new Dictionary<string, Amount>();
        private bool _ceilingsKnown;

        internal long Tick => Math.Max(Game?.Tick ?? 1, 1);

        /// <summary>The amount at the last whole tick, which is what a command would find.</summary>
        internal Amount AmountAt(string id, long now) => this[id] is { } entry ? After(entry, (now - entry.At) / Tick * Tick) : 0;

        /// <summary>The amount without the steps of ticks. A rising one trails by a tick, so that it shows nothing unearned.</summary>
        internal Amount CounterAt(string id, long now) => this[id] is { } entry ? After(entry, now - entry.At - (entry.Rate.Sign < 0 ? 0 : Tick)) : 0;

        internal Countdown? ProgressAt(string id, long now)
        {
            if (!(this[id] is { State: { On: true, EndsAt: { } endsAt } } entry)) return null;
            var duration = entry.State.Duration ?? 0;
            var again = entry.About.Repeats && duration > 0 && now >= endsAt;
            return new Countdown(again ? duration - (now - endsAt) % duration : endsAt - now, duration);
        }

        internal Countdown? CooldownAt(string id, long now)
        {
            if (!(this[id]?.State is { ReadyAt: { } readyAt } state) || readyAt <= now) return null;
            return new Countdown(readyAt - now, state.Cooldown ?? 0);
        }

        internal static double PerSecond(Entry action) => action.About.PerSecond?.ToDouble() ?? double.PositiveInfinity;

        /// <summary>The most uses that an action's allowance holds.</summary>
        internal static double FullAllowance(Entry action) => Math.Floor(PerSecond(action) * AllowanceSeconds + Slack);

        /// <summary>The uses that it holds now. The tick under way has refilled nothing yet.</summary>
        internal double AllowanceAt(Entry action, long now)
        {
            var wait = (action.State.RefilledAt ?? 0) - now;
            if (wait <= 0) return FullAllowance(action);
            var missing = (wait + Tick - 1) / Tick * Tick / 1000.0;
            return Math.Max(0, Math.Floor(PerSecond(action) * (AllowanceSeconds - missing) + Slack));
        }

        private Amount After(Entry entry, long milliseconds)
        {
            if (entry.Rate.Sign == 0 || milliseconds <= 0) return entry.Amount;
            var estimate = entry.Amount + entry.Rate * Amount.Scaled(milliseconds, -3);
            if (entry.Rate.Sign < 0) return Amount.Max(estimate, 0);
            var capped = Amount.Min(estimate, entry.State.Cap ?? estimate);
            if (capped <= entry.Amount) return entry.Amount;
            if (!entry.State.Curved) return capped;
            if (!_ceilingsKnown) FindCeilings();
            return _ceilings.TryGetValue(entry.Id, out var price) && capped >= price ? price.JustBelow : capped;
        }

        private void FindCeilings()
        {
            _ceilings.Clear();
            _ceilingsKnown = true;
            foreach (var entry in _entries.Values)
            {
                // The interface's enumerator would allocate.
                foreach (var part in (Dictionary<string, Amount>)entry.State.Price)
                {
                    if (!(this[part.Key] is { State: { Curved: true } } purse) || part.Value <= purse.Amount) continue;
                    _ceilings[part.Key] = _ceilings.TryGetValue(part.Key, out var least) ? Amount.Min(least, part.Value) : part.Value;
                }
            }
        }
    }
}
