#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>Shared tables. A buy-in or an amount is a whole number, and the least that is allowed unless given.</summary>
    public sealed class Tables
    {
        private const int LongestCode = 100;

        private readonly Connection _connection;
        private readonly Dictionary<string, TableView> _seated = new Dictionary<string, TableView>();
        /// <summary>Of tables that were left too, so that a late message cannot bring one back.</summary>
        private readonly Dictionary<string, long> _revisions = new Dictionary<string, long>();

        internal Tables(Connection connection) => _connection = connection;

        /// <summary>Tells of each view of a table, and also of the last one, which has no <see cref="TableView.Own"/>.</summary>
        public event Action<TableView>? Changed;

        /// <summary>The tables at which the player sits, by code. Each connection starts with none, and is then told of them.</summary>
        public IReadOnlyDictionary<string, TableView> Seated => _seated;

        /// <summary>Asks where the player could sit, and gives null while the server cannot answer. With a code, the answer has that table as Found if it is open to them.</summary>
        public async Task<Lobby?> LobbyAsync(string? code = null, CancellationToken cancellation = default)
        {
            var typed = code?.Substring(0, Math.Min(code.Length, LongestCode));
            return (await _connection.Ask(id => new LobbyMessage { Id = id, Table = typed }, cancellation) as TablesMessage)?.Lobby;
        }

        /// <summary>Opens a table of a kind, and sits down. The outcome has its code. A private one is in no lobby.</summary>
        public Task<Outcome> OpenAsync(string kind, Amount? buyIn = null, bool isPrivate = false) =>
            _connection.Submit(new CommandMessage { Op = "open", Target = kind, Value = buyIn, Private = isPrivate });

        /// <summary>Sits down. The code may be as a player typed it: in either case, and with spaces or dashes.</summary>
        public Task<Outcome> JoinAsync(string code, Amount? buyIn = null) => _connection.Submit(new CommandMessage { Op = "join", Table = code, Value = buyIn });

        /// <summary>Adds to the player's stack between rounds. It is a join, so it seats a player who has left meanwhile.</summary>
        public Task<Outcome> TopUpAsync(string code, Amount amount) => JoinAsync(code, amount);

        /// <summary>Takes the stack home, at once or when the round ends.</summary>
        public Task<Outcome> LeaveAsync(string code) => _connection.Submit(new CommandMessage { Op = "leave", Table = code });

        /// <summary>Keeps the seat, but is not dealt in from the next round on. Only a kind that has SitOut allows it.</summary>
        public Task<Outcome> SitOutAsync(string code) => _connection.Submit(new CommandMessage { Op = "sitOut", Table = code });

        /// <summary>Comes back from sitting out, or keeps a seat that was to be left as the round ends.</summary>
        public Task<Outcome> SitInAsync(string code) => _connection.Submit(new CommandMessage { Op = "sitIn", Table = code });

        /// <summary>Answers the turn of the view that the player acted on. Once that turn is over it gets "stale_turn".</summary>
        public Task<Outcome> MoveAsync(TableView seen, string move, Amount? amount = null) =>
            _connection.Submit(new CommandMessage { Op = "move", Table = seen?.Code, Turn = seen?.Turn, Target = move, Value = amount });

        internal void Clear()
        {
            _seated.Clear();
            _revisions.Clear();
        }

        internal void Take(TableMessage message)
        {
            var (table, own) = (message.Table, message.Own);
            if (_revisions.TryGetValue(table.Code, out var known) && message.Revision < known) return;
            _revisions[table.Code] = message.Revision;
            _seated.Remove(table.Code, out var before);
            if (own != null)
            {
                (table.Seat, table.Moves) = (own.Seat, own.Moves);
                table.Own = table.Seats.FirstOrDefault(seat => seat.Seat == own.Seat);
                if (table.Own != null) AddSecrets(table.Own, own);
                _seated[table.Code] = table;
            }
            else if (table.Seats.All(seat => seat.Seat != before?.Seat))
            {
                table.Seat = before?.Seat;
            }
            _connection.Loop.Post(() => Changed?.Invoke(table));
        }

        private static void AddSecrets(SeatView seat, OwnView own)
        {
            Shown open = seat.Shown ?? new Shown(), secret = own.Shown ?? new Shown();
            seat.Last = own.Last ?? seat.Last;
            seat.Shown = new Shown { Numbers = Union(open.Numbers, secret.Numbers), Cards = Union(open.Cards, secret.Cards), Hands = Union(open.Hands, secret.Hands) };
        }

        private static Dictionary<string, T> Union<T>(IReadOnlyDictionary<string, T> open, IReadOnlyDictionary<string, T> secret) =>
            open.Where(pair => !secret.ContainsKey(pair.Key)).Concat(secret).ToDictionary(pair => pair.Key, pair => pair.Value);
    }
}

namespace Tickless.Wire
{
    public sealed partial class TableView
    {
        /// <summary>The player's seat, which holds what is hidden from the others. It is null in the last view, when they no longer sit there.</summary>
        public SeatView? Own { get; internal set; }

        /// <summary>The number of their seat. The last view has it too, since Results and Departed may still tell of it.</summary>
        public long? Seat { get; internal set; }

        /// <summary>The moves that they may make now.</summary>
        public IReadOnlyList<MoveOption> Moves { get; internal set; } = Array.Empty<MoveOption>();
    }
}
