#nullable enable
using System;
using System.Collections.Generic;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>Decides when each waiting command is sent, and in what batch.</summary>
    internal sealed class Courier
    {
        private const int MostInFlight = 32;
        private const int MostRuns = 1000;
        /// <summary>The seconds' worth of an allowance that may wait, before clicks that outrun it are turned down.</summary>
        private const int LongestBacklog = 30;
        private const int Burst = 1000;

        private readonly Outbox _outbox;
        private readonly Clock _clock;
        private readonly Scene _scene;
        private readonly Action<CommandMessage, Outcome> _answered;
        private readonly double _gap;
        private readonly double _batchWindow;
        private readonly Dictionary<string, Run> _inFlight = new Dictionary<string, Run>();
        private readonly Dictionary<string, double> _clickedAt = new Dictionary<string, double>();
        private readonly List<CommandMessage> _leaving = new List<CommandMessage>();
        /// <summary>How many may be in flight. It falls to 1 when the server asks for a resend, and grows with each answer.</summary>
        private int _window = MostInFlight;
        private int _failures;
        private bool _stalled;
        // These moments are in the time of Clock.Elapsed.
        private double _pausedUntil = double.NegativeInfinity;
        private double _rateUsedUntil = double.NegativeInfinity;
        private (string? Target, double At) _last;

        public Courier(Outbox outbox, Clock clock, Scene scene, ClientOptions options, Action<CommandMessage, Outcome> answered)
        {
            (_outbox, _clock, _scene, _answered) = (outbox, clock, scene, answered);
            _gap = options.CommandRate > 0 ? 1000 / options.CommandRate : 0;
            _batchWindow = options.BatchWindow.TotalMilliseconds;
        }

        public bool Expecting => _inFlight.Count > 0;

        /// <summary>Gives the reason not to queue a command, if there is one.</summary>
        public Outcome? Admit(CommandMessage command)
        {
            if (_outbox.Runs.Count >= MostRuns) return new Outcome("queue_full", "Too many commands are waiting.");
            if (!(Paced(command) is { } action)) return null;
            var perSecond = Scene.PerSecond(action);
            var hasty = _clickedAt.TryGetValue(action.Id, out var last) && _clock.Elapsed - last < 1000 / perSecond;
            if (hasty && _outbox.Count(action.Id) >= perSecond * LongestBacklog) return new Outcome("too_fast", "That is faster than the game allows.");
            _clickedAt[action.Id] = _clock.Elapsed;
            return null;
        }

        /// <summary>Forgets a connection. What was in flight on it keeps its ids.</summary>
        public void Reset() => _inFlight.Clear();

        /// <summary>Sends what can be sent now, once its ids are stored.</summary>
        public void Send(Link link)
        {
            if (_stalled && Expecting) return;
            _stalled = false;
            var now = _clock.Elapsed;
            while (now >= Math.Max(_pausedUntil, _rateUsedUntil - Burst) && Next() is { } run && !IsGathering(run))
            {
                if (run.SentId == null && !GiveId(run)) break;
                _inFlight[run.SentId!] = run;
                _leaving.Add(run.Command.Batched(run.SentId!, run.SentSize));
                _rateUsedUntil = Math.Max(_rateUsedUntil, now) + _gap;
                _last = (run.Command.Target, now);
            }
            _outbox.Store();
            foreach (var message in _leaving) link.Send(message);
            _leaving.Clear();
        }

        public void Accepted(AckMessage ack)
        {
            if (!_inFlight.Remove(ack.Id, out var run)) return;
            Recover();
            var size = run.SentSize;
            _answered(run.Command, new Outcome(ack, size > 1 ? size : ack.Count));
            _outbox.Settle(run, size, new Outcome(ack, size > 1 ? 1 : ack.Count));
        }

        public void Failed(ErrorMessage error)
        {
            if (!_inFlight.Remove(error.Id ?? "", out var run)) return;
            if (error.Retryable)
            {
                Stall();
                return;
            }
            Recover();
            var byRules = error.Revision != null;
            var early = error.Code == "too_fast" && Paced(run.Command) != null;
            if (!byRules || run.SentSize == 1 && !early)
            {
                var outcome = new Outcome(error.Code, error.Message);
                _answered(run.Command, outcome);
                // A refusal changes nothing, so the rest of the run would have met the same one.
                _outbox.Settle(run, byRules ? run.Times : run.SentSize, outcome);
                return;
            }
            // It is on record that none was done, so a new id is safe. Another device may have
            // used the allowance; otherwise a smaller batch may pass where all could not.
            if (early) _pausedUntil = _clock.Elapsed + Chance.Backoff(0);
            else run.Most = (run.SentSize + 1) / 2;
            run.SentId = null;
            _outbox.Touch(run);
        }

        /// <summary>Resends come first. Nothing new follows a command whose answer may call for another try.</summary>
        private Run? Next()
        {
            if (_inFlight.Count >= _window) return null;
            var open = false;
            foreach (var run in _outbox.Runs)
            {
                if (run.SentId == null) continue;
                if (!_inFlight.ContainsKey(run.SentId)) return run;
                open |= run.Times > 1 || Paced(run.Command) != null;
            }
            if (open) return null;
            _outbox.HurryMove();
            return _outbox.Runs.Find(run => run.SentId == null);
        }

        private bool IsGathering(Run run) =>
            run.Growing && run == _outbox.Runs[_outbox.Runs.Count - 1] && run.Command.Target == _last.Target && _clock.Elapsed < _last.At + _batchWindow;

        /// <summary>Gives the command's action, if waiting for its allowance can get the command accepted.</summary>
        private Entry? Paced(CommandMessage command)
        {
            var action = command.Op == "act" ? _scene[command.Target ?? ""] : null;
            return action?.About.PerSecond != null && command.Uses <= Scene.FullAllowance(action) ? action : null;
        }

        /// <summary>Makes a batch of as many as may go now, and says whether there are any.</summary>
        private bool GiveId(Run run)
        {
            var size = _scene[run.Command.Target ?? ""] is { About: { Bulk: true } } ? Math.Min(run.Times, run.Most ?? run.Times) : 1;
            if (Paced(run.Command) is { } action) size = (long)Math.Min(size, _scene.AllowanceAt(action, _clock.Server) / run.Command.Uses);
            if (size == 0) return false;
            (run.SentId, run.SentSize) = (Chance.CommandId(_clock.Server), size);
            _outbox.Touch(run);
            return true;
        }

        /// <summary>The server turns down all that follows until this one comes again, so those answers are waited out first.</summary>
        private void Stall()
        {
            if (!_stalled) _pausedUntil = _clock.Elapsed + Chance.Backoff(_failures++);
            _stalled = true;
            _window = 1;
        }

        private void Recover()
        {
            _failures = 0;
            _window = Math.Min(_window + 1, MostInFlight);
        }
    }
}
