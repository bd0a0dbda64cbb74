#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>One resource, generator, action and so on. It never changes: an update puts a new one in its place.</summary>
    public sealed class Entry
    {
        internal Entry(string id, About about, State state, Amount amount, Amount rate, long at) =>
            (Id, About, State, Amount, Rate, At) = (id, about, state, amount, rate, at);

        /// <summary>The designer's name for it.</summary>
        public string Id { get; }

        /// <summary>Its name, its kind and all else that stays the same.</summary>
        public About About { get; }

        /// <summary>Its price, its cap, its timers and all else that changes.</summary>
        public State State { get; }

        /// <summary>The balance, count or level at the moment <see cref="At"/>. For the present, ask the client.</summary>
        public Amount Amount { get; }

        /// <summary>Net, per second.</summary>
        public Amount Rate { get; }

        /// <summary>The server's time from which the rate counts.</summary>
        public long At { get; }
    }

    /// <summary>What a player sees of the game. It is kept up to date in place.</summary>
    public sealed partial class Scene
    {
        private const int LogLength = 200;
        private static readonly State NoState = new State();

        private readonly Dictionary<string, Entry> _entries = new Dictionary<string, Entry>();
        private readonly Dictionary<string, string> _names = new Dictionary<string, string>();
        private readonly Dictionary<(string Language, string Text), string> _translations = new Dictionary<(string, string), string>();
        private readonly HashSet<string> _changed = new HashSet<string>();

        internal Scene()
        {
        }

        /// <summary>Null until the first view arrives.</summary>
        public Game? Game { get; private set; }

        /// <summary>The entries in view, by id.</summary>
        public IReadOnlyDictionary<string, Entry> Entries => _entries;

        /// <summary>The ids in view, in the designer's order. The list is replaced only when one comes or goes.</summary>
        public IReadOnlyList<string> Ids { get; private set; } = Array.Empty<string>();

        /// <summary>How the game is to be shown now, if it says.</summary>
        public Look? Look { get; private set; }

        /// <summary>How full the bag is, in a game that limits it.</summary>
        public Bag? Bag { get; private set; }

        /// <summary>The jobs, in a game that has a queue.</summary>
        public Queue? Queue { get; private set; }

        /// <summary>The fight that is under way.</summary>
        public Fight? Fight { get; private set; }

        /// <summary>The story so far, oldest line first.</summary>
        public IReadOnlyList<Line> Log { get; private set; } = Array.Empty<Line>();

        /// <summary>The names of entries that the queue or a draw has mentioned while they were not in view.</summary>
        public IReadOnlyDictionary<string, string> Names => _names;

        /// <summary>The entry with this id, or null if it is not in view.</summary>
        public Entry? this[string id] => _entries.TryGetValue(id, out var entry) ? entry : null;

        /// <summary>A text that has been in view, in a language. One with no translation stays as it is.</summary>
        public string Translate(string text, string language) =>
            _translations.TryGetValue((language, text), out var translated) && translated.Length > 0 ? translated : text;

        /// <summary>Gives the ids of the entries that have changed, come or gone since the last call.</summary>
        internal string[] TakeChanged()
        {
            var ids = _changed.ToArray();
            _changed.Clear();
            return ids;
        }

        internal void Clear()
        {
            Forget();
            Ids = Array.Empty<string>();
        }

        internal void Apply(View view)
        {
            if (view.Game != null) Forget();
            _ceilingsKnown = false;
            ApplyEntries(view);
            Game = view.Game ?? Game;
            Look = view.Look ?? Look;
            Bag = view.Bag ?? Bag;
            Queue = view.Queue ?? Queue;
            if (view.Fight != null) Fight = view.Fight.Foe != null ? view.Fight : null;
            if (view.Log.Count > 0) AddLines(view.Log);
            foreach (var name in view.Names) _names[name.Key] = name.Value;
            foreach (var language in view.Translations)
            {
                foreach (var text in language.Value) _translations[(language.Key, text.Key)] = text.Value;
            }
        }

        private void Forget()
        {
            _changed.UnionWith(_entries.Keys);
            _entries.Clear();
            _names.Clear();
            _translations.Clear();
            (Game, Look, Bag, Queue, Fight) = (null, null, null, null, null);
            Log = Array.Empty<Line>();
        }

        private void ApplyEntries(View view)
        {
            foreach (var id in view.Gone) _entries.Remove(id);
            _changed.UnionWith(view.Gone);
            var touched = new HashSet<string>(view.About.Keys);
            touched.UnionWith(view.Entries.Keys);
            touched.UnionWith(view.Amounts.Keys);
            foreach (var id in touched) ApplyEntry(id, view);
            if (view.About.Count == 0 && _entries.Count == Ids.Count) return;
            var ids = _entries.Values.OrderBy(entry => entry.About.Order).Select(entry => entry.Id).ToArray();
            if (!ids.SequenceEqual(Ids)) Ids = ids;
        }

        private void ApplyEntry(string id, View view)
        {
            var old = this[id];
            var about = view.About.TryGetValue(id, out var newAbout) ? newAbout : old?.About;
            if (about == null) return;
            var state = view.Entries.TryGetValue(id, out var newState) ? newState : old?.State ?? NoState;
            var rate = view.Rates.TryGetValue(id, out var newRate) ? newRate : old?.Rate ?? 0;
            var (amount, at) = view.Amounts.TryGetValue(id, out var newAmount) || old == null ? (newAmount, view.At) : (old.Amount, old.At);
            _entries[id] = new Entry(id, about, state, amount, rate, at);
            _changed.Add(id);
        }

        private void AddLines(IReadOnlyList<Line> lines)
        {
            var saidAgain = new HashSet<long>(lines.Select(line => line.Key));
            Log = Log.Where(line => !saidAgain.Contains(line.Key)).Concat(lines).TakeLast(LogLength).ToArray();
        }
    }
}
