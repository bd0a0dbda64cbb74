#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>The commands that have no answer yet, kept in storage.</summary>
    /// <remarks>
    /// Each client writes under a key of its own, and holds that key's lock while it lives. A key whose lock is free was
    /// left behind. Whoever takes the lock works it off in place, so that no command is ever in two hands or under two keys.
    /// </remarks>
    internal sealed class Outbox
    {
        /// <summary>How many keys are tried before a storage is taken to grant no lock at all.</summary>
        private const int MostClients = 64;

        private readonly IStorage _storage;
        private readonly string _prefix;
        private readonly Loop _loop;
        /// <summary>Those taken over, oldest first, and then this client's own.</summary>
        private readonly List<Backlog> _backlogs = new List<Backlog>();
        private Backlog? _own;
        private string _alias;
        private string _player;

        public Outbox(IStorage storage, string name, Loop loop, string alias, string? player)
        {
            (_storage, _prefix, _loop) = (storage, name + "-pending-", loop);
            (_alias, _player) = (alias, player ?? alias);
        }

        /// <summary>All runs, oldest first.</summary>
        public List<Run> Runs { get; } = new List<Run>();

        /// <summary>False if the last write to storage failed.</summary>
        public bool Durable { get; private set; } = true;

        /// <summary>Counts the commands that wait: all, or those for one entry.</summary>
        public long Count(string? target = null)
        {
            long count = 0;
            foreach (var run in Runs) count += target == null || run.Command.EntryId == target ? run.Times : 0;
            return count;
        }

        public Task<Outcome> Push(CommandMessage command)
        {
            if (_own == null)
            {
                _own = new Backlog { Player = _player };
                _backlogs.Add(_own);
            }
            var run = _own.Runs.LastOrDefault();
            if (run == null || !run.Growing || run.Command.ToString() != command.ToString())
            {
                run = new Run(command);
                _own.Runs.Add(run);
                Runs.Add(run);
            }
            var waiter = new TaskCompletionSource<Outcome>();
            run.Times++;
            run.Waiters.Enqueue(waiter);
            _own.Changed = true;
            return waiter.Task;
        }

        /// <summary>Lets a move pass the commands that wait, but for those at tables: it has a deadline, and needs none of them.</summary>
        public void HurryMove()
        {
            if (_own == null) return;
            var runs = _own.Runs;
            var first = runs.FindIndex(run => run.SentId == null);
            var at = runs.FindIndex(run => run.SentId == null && run.Command.IsAtTable);
            if (at <= first || runs[at].Command.Op != "move") return;
            runs.Insert(first, runs[at]);
            runs.RemoveAt(at + 1);
            ListRuns();
        }

        /// <summary>Has a change to a run stored by the next <see cref="Store()"/>.</summary>
        public void Touch(Run run)
        {
            if (!(_backlogs.Find(backlog => backlog.Runs.Contains(run)) is { } backlog)) return;
            backlog.Changed = true;
            if (run.Times > 0) return;
            backlog.Runs.Remove(run);
            Runs.Remove(run);
        }

        /// <summary>Answers the first so many of a run.</summary>
        public void Settle(Run run, long times, Outcome outcome)
        {
            run.Times -= times;
            run.SentId = null;
            Touch(run);
            Tell(run, times, outcome);
        }

        /// <summary>Writes what has changed, so that a frame of many clicks costs one write.</summary>
        public void Store()
        {
            for (var i = _backlogs.Count - 1; i >= 0; i--)
            {
                var backlog = _backlogs[i];
                if (backlog.Changed) Store(backlog);
                if (backlog.Runs.Count == 0 && backlog != _own) Drop(backlog);
            }
        }

        /// <summary>Takes over what earlier clients have left of this player's.</summary>
        public void Adopt()
        {
            var places = Array.Empty<long>();
            Try(() => places = Places().Where(place => _backlogs.All(backlog => backlog.Place != place)).ToArray());
            foreach (var place in places) Try(() => Adopt(place));
            _backlogs.Sort((a, b) => (a == _own, a.Place).CompareTo((b == _own, b.Place)));
            ListRuns();
        }

        /// <summary>Names the player. Commands that were given as another stay behind, with this outcome.</summary>
        public void Assign(string player, Outcome outcome)
        {
            _player = player;
            foreach (var backlog in _backlogs.ToArray())
            {
                if (backlog.Player == _alias) (backlog.Player, backlog.Changed) = (player, true);
                if (backlog.Player != player) Leave(backlog, outcome);
            }
        }

        /// <summary>Forgets all commands, and who plays.</summary>
        public void Discard(string alias, Outcome outcome)
        {
            foreach (var run in Runs.ToArray()) Settle(run, run.Times, outcome);
            Close(outcome);
            (_alias, _player) = (alias, alias);
        }

        public void Close(Outcome outcome)
        {
            foreach (var backlog in _backlogs.ToArray()) Leave(backlog, outcome);
        }

        private void Adopt(long place)
        {
            var hold = _storage.TryLock(KeyOf(place));
            if (hold == null) return;
            try
            {
                // What is damaged throws, and is left as it is.
                var backlog = Json.Decode(_storage.Read(KeyOf(place)) ?? "", Backlog.Read);
                if (backlog.Player != _player && backlog.Player != _alias) return;
                (backlog.Place, backlog.Hold, backlog.Changed, backlog.Player) = (place, hold, backlog.Player != _player, _player);
                _backlogs.Add(backlog);
                hold = null;
            }
            finally
            {
                hold?.Dispose();
            }
        }

        private void Store(Backlog backlog)
        {
            backlog.Changed = false;
            if (backlog.Runs.Count > 0) Durable = Try(() => _storage.Write(KeyOf(backlog.Place ?? TakePlace(backlog)), Json.Encode(backlog), false));
            // An outdated copy is worse than none: it would run again under new ids.
            if ((backlog.Runs.Count == 0 || !Durable) && backlog.Place is { } place) Try(() => _storage.Remove(KeyOf(place)));
        }

        /// <summary>Takes a place after all others, which keeps order over restarts without the device's clock.</summary>
        private long TakePlace(Backlog backlog)
        {
            var last = Places().DefaultIfEmpty().Max();
            for (var place = last + 1; place <= last + MostClients; place++)
            {
                backlog.Hold?.Dispose();
                backlog.Hold = _storage.TryLock(KeyOf(place));
                if (backlog.Hold == null || _storage.Read(KeyOf(place)) != null) continue;
                backlog.Place = place;
                return place;
            }
            throw new InvalidOperationException("The storage grants no lock.");
        }

        private IEnumerable<long> Places()
        {
            foreach (var key in _storage.Keys().Where(key => key.StartsWith(_prefix, StringComparison.Ordinal)))
            {
                if (long.TryParse(key.AsSpan(_prefix.Length), NumberStyles.None, CultureInfo.InvariantCulture, out var place)) yield return place;
            }
        }

        private string KeyOf(long place) => _prefix + place.ToString(CultureInfo.InvariantCulture);

        /// <summary>Leaves commands in storage for another client, and tells those who wait for them here.</summary>
        private void Leave(Backlog backlog, Outcome outcome)
        {
            if (backlog.Changed) Store(backlog);
            Drop(backlog);
            foreach (var run in backlog.Runs) Tell(run, run.Times, outcome);
        }

        private void Drop(Backlog backlog)
        {
            _backlogs.Remove(backlog);
            if (backlog == _own) _own = null;
            backlog.Hold?.Dispose();
            ListRuns();
        }

        private void Tell(Run run, long times, Outcome outcome)
        {
            for (var told = 0; told < times && run.Waiters.Count > 0; told++)
            {
                var waiter = run.Waiters.Dequeue();
                _loop.Post(() => waiter.TrySetResult(outcome));
            }
        }

        private void ListRuns()
        {
            Runs.Clear();
            foreach (var backlog in _backlogs) Runs.AddRange(backlog.Runs);
        }

        /// <summary>The game goes on without its storage, whatever that throws.</summary>
        private static bool Try(Action useStorage)
        {
            try
            {
                useStorage();
                return true;
            }
            catch (Exception)
            {
                return false;
            }
        }

        /// <summary>The runs under one key.</summary>
        private sealed class Backlog : IJson
        {
            /// <summary>Whose they are: the player's id, or an alias until the server has said it.</summary>
            public string Player { get; set; } = "";
            public List<Run> Runs { get; private set; } = new List<Run>();
            public long? Place { get; set; }
            public IDisposable? Hold { get; set; }
            public bool Changed { get; set; }

            public static Backlog Read(JsonReader r)
            {
                var backlog = new Backlog();
                for (var name = Json.FirstField(r); name != null; name = Json.NextField(r))
                {
                    if (name == "player") backlog.Player = Json.ReadText(r);
                    else if (name == "runs") backlog.Runs = Json.ReadList(r, Run.Read);
                    else r.Skip();
                }
                return backlog;
            }

            public void WriteFields(JsonWriter w)
            {
                Json.WriteText(Json.Field(w, "player"), Player);
                Json.WriteList(Json.Field(w, "runs"), Runs, Json.WriteObject);
            }
        }
    }
}
