#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>How the connection stands.</summary>
    public enum Status
    {
        /// <summary>The game is not in view yet, or not again.</summary>
        Connecting,
        /// <summary>The server works out an absence. See <see cref="Client.CaughtUp"/>.</summary>
        CatchingUp,
        /// <summary>The game is in view, and commands go out.</summary>
        Online,
        /// <summary>There is no connection. The client keeps trying, and commands wait.</summary>
        Offline,
        /// <summary>The server will not have this player, and trying again does not help.</summary>
        Refused,
        /// <summary>The client was disposed.</summary>
        Closed,
    }

    /// <summary>
    /// Plays a Tickless game. Call <see cref="Update"/> in each frame, and use the client only from that thread:
    /// all events are raised there, and all tasks complete there. A command's task never fails.
    /// </summary>
    public sealed class Client : IDisposable
    {
        private const int MostTargets = 100;

        private readonly Connection _connection;

        /// <summary>It connects at the first <see cref="Update"/>, and again whenever the connection is lost.</summary>
        /// <param name="server">The server's address, such as https://game.example.</param>
        /// <param name="storage">Keeps the token, which is a guest's only key to their save, and the commands that have no answer yet.</param>
        /// <param name="options">All else, if the defaults do not suit.</param>
        public Client(string server, IStorage storage, ClientOptions? options = null)
        {
            _connection = new Connection(this, AddressOf(server), storage ?? throw new ArgumentNullException(nameof(storage)), options ?? new ClientOptions());
            Guilds = new Guilds(_connection);
        }

        /// <summary>Says, at most once a frame, that something other than the time has changed.</summary>
        public event Action? Changed;

        /// <summary>Tells of each new status.</summary>
        public event Action<Status>? StatusChanged;

        /// <summary>Gives the id of each entry that has changed, come into view or left it.</summary>
        public event Action<string>? EntryChanged;

        /// <summary>Tells of each answer, also to commands from before a restart. A batch of clicks is told once, with its count.</summary>
        public event Action<CommandMessage, Outcome>? Answered;

        /// <summary>Tells what timed actions and automations draw, and of each win and defeat in a fight. A command's own draws come with its answer.</summary>
        public event Action<string, Drawn>? Drew;

        /// <summary>Tells of the blows of a fight, as many at once as have fallen since the last update.</summary>
        public event Action<Blows>? Struck;

        /// <summary>What the player sees of the game.</summary>
        public Scene Scene => _connection.Scene;

        /// <summary>Signing in and out, sessions, and the player's own data.</summary>
        public Account Account => _connection.Account;

        /// <summary>The lobby, and the commands at shared tables.</summary>
        public Tables Tables => _connection.Tables;

        /// <summary>Finding a guild, and the commands to it.</summary>
        public Guilds Guilds { get; }

        /// <summary>How the connection stands.</summary>
        public Status Status => _connection.Status;

        /// <summary>Why the status is Offline or Refused.</summary>
        public TicklessException? Problem => _connection.Problem;

        /// <summary>True while the server has owed an answer for some seconds, and the connection has not been given up.</summary>
        public bool Silent => _connection.Silent;

        /// <summary>While catching up, how much is done, from 0 to 1.</summary>
        public double CaughtUp => _connection.CaughtUp;

        /// <summary>The id of the player in view.</summary>
        public string? Player => _connection.Player;

        /// <summary>The name under which this device has signed in, if it has one.</summary>
        public string? Name => _connection.Session.Login?.Name;

        /// <summary>The secret that the player's progress belongs to.</summary>
        public string? Token => _connection.Session.Token;

        /// <summary>Rises with everything that the server stores for the player.</summary>
        public long Revision => _connection.Revision;

        /// <summary>How many commands have no answer yet.</summary>
        public long Pending => _connection.Outbox.Count();

        /// <summary>False when storage fails, so that a restart would lose the guest or pending commands.</summary>
        public bool Durable => _connection.Durable;

        /// <summary>What happened during the last absence that this client ended.</summary>
        public Away? Away => _connection.Away;

        /// <summary>The letters in the inbox, oldest first. One that has since expired may still be listed.</summary>
        public IReadOnlyList<Letter> Letters => _connection.Letters;

        /// <summary>The server's time in this frame, in Unix milliseconds.</summary>
        public long Now => _connection.Clock.Server;

        /// <summary>Takes in what has arrived, raises events, completes tasks, and stores and sends commands.</summary>
        public void Update() => _connection.Update();

        /// <summary>Calls <see cref="Update"/> until a task is done. It blocks, so it is for tools and tests that have no frames.</summary>
        public void Wait(Task task)
        {
            for (Update(); !task.IsCompleted; Update()) Thread.Sleep(1);
            task.GetAwaiter().GetResult();
        }

        /// <inheritdoc cref="Wait(Task)"/>
        public T Wait<T>(Task<T> task)
        {
            Wait((Task)task);
            return task.Result;
        }

        /// <summary>Waits for the first frame in which a test holds. It fails if the client is refused or closed before that.</summary>
        public Task UntilAsync(Func<bool> holds, CancellationToken cancellation = default) =>
            _connection.Loop.When(() => holds() || (Status == Status.Refused ? throw Problem! : false), cancellation);

        /// <summary>Waits until the game is in view.</summary>
        public Task ReadyAsync(CancellationToken cancellation = default) => UntilAsync(() => Status == Status.Online, cancellation);

        /// <summary>Does or starts an action, uses an item, gives an answer, or begins a fight.</summary>
        /// <param name="target">The entry's id.</param>
        /// <param name="count">A number is done in full or not at all.</param>
        /// <param name="maxPrice">The most that it may cost in all, by id. Past that, or if it costs anything else, it is refused as "too_dear".</param>
        public Task<Outcome> ActAsync(string target, Count count = default, IReadOnlyDictionary<string, Amount>? maxPrice = null) =>
            _connection.Submit(new CommandMessage { Op = "act", Target = target, Count = count.Text, MaxPrice = CommandMessage.Limit(maxPrice) });

        /// <summary>Buys a generator or an upgrade.</summary>
        /// <inheritdoc cref="ActAsync" path="/param"/>
        public Task<Outcome> BuyAsync(string target, Count count = default, IReadOnlyDictionary<string, Amount>? maxPrice = null) =>
            _connection.Submit(new CommandMessage { Op = "buy", Target = target, Count = count.Text, MaxPrice = CommandMessage.Limit(maxPrice) });

        /// <summary>Sells a generator or an item.</summary>
        public Task<Outcome> SellAsync(string target, Count count = default) => _connection.Submit(new CommandMessage { Op = "sell", Target = target, Count = count.Text });

        /// <summary>Sets or flips a switch, puts an item on or takes it off, cancels a running action, or flees.</summary>
        public Task<Outcome> ToggleAsync(string target, bool? on = null) => _connection.Submit(new CommandMessage { Op = "toggle", Target = target, On = on });

        /// <summary>Changes a setting.</summary>
        public Task<Outcome> ChooseAsync(string target, Amount value) => _connection.Submit(new CommandMessage { Op = "choose", Target = target, Value = value });

        /// <summary>Lines up so many completions of a timed action or, with <see cref="Count.Max"/>, a job that goes on until it is stopped.</summary>
        public Task<Outcome> QueueAsync(string target, Count count = default) => _connection.Submit(new CommandMessage { Op = "queue", Target = target, Count = count.Text });

        /// <summary>Takes out the action's job at a place that counts from 1, or else its first.</summary>
        public Task<Outcome> UnqueueAsync(string target, int? place = null) => _connection.Submit(new CommandMessage { Op = "unqueue", Target = target, Value = place });

        /// <summary>Takes one of the <see cref="Letters"/> out of the inbox by its number, and gets its gifts. After "does_not_fit" it is still there.</summary>
        public Task<Outcome> ClaimAsync(long letter) => _connection.Submit(new CommandMessage { Op = "claim", Letter = letter });

        /// <summary>The commands for an entry that have no answer yet, oldest first, and how many times in a row each was given.</summary>
        public IReadOnlyList<(CommandMessage Command, long Times)> Waiting(string id) =>
            _connection.Outbox.Runs.Where(run => run.Command.EntryId == id).Select(run => (run.Command, run.Times)).ToArray();

        /// <summary>The balance, count or level that a command would find now. It is 0 for an entry that is not in view.</summary>
        public Amount AmountOf(string id) => Scene.AmountAt(id, _connection.Moment);

        /// <summary>The amount for drawing each frame: it moves smoothly, stops at its cap, and is never above <see cref="AmountOf"/>.</summary>
        public Amount CounterOf(string id) => Scene.CounterAt(id, _connection.Moment);

        /// <summary>Where a running action or an active buff stands.</summary>
        public Countdown? ProgressOf(string id) => Scene.ProgressAt(id, _connection.Moment);

        /// <summary>Where an action's cooldown stands, while it lasts.</summary>
        public Countdown? CooldownOf(string id) => Scene.CooldownAt(id, _connection.Moment);

        /// <summary>Says whether the amounts cover a price.</summary>
        public bool CanAfford(IReadOnlyDictionary<string, Amount> price)
        {
            // The interface's enumerator would allocate.
            foreach (var part in price as Dictionary<string, Amount> ?? new Dictionary<string, Amount>(price))
            {
                if (AmountOf(part.Key) < part.Value) return false;
            }
            return true;
        }

        /// <summary>
        /// Asks for bulk prices, waiting times, what a reset does, what a locked entry needs and, with explain, breakdowns and odds.
        /// Entries that are not in view are left out, and so is everything without a connection.
        /// </summary>
        public async Task<IReadOnlyDictionary<string, Detail>> DetailsAsync(IEnumerable<string> targets, bool explain = false, CancellationToken cancellation = default)
        {
            var found = new Dictionary<string, Detail>();
            var inView = targets.Where(Scene.Entries.ContainsKey).ToList();
            for (var from = 0; from < inView.Count; from += MostTargets)
            {
                var some = inView.GetRange(from, Math.Min(MostTargets, inView.Count - from));
                var answer = await _connection.Ask(id => new DetailMessage { Id = id, Targets = some, Explain = explain }, cancellation);
                foreach (var detail in (answer as DetailsMessage)?.Details ?? Empty<Detail>.Dictionary) found[detail.Key] = detail.Value;
            }
            return found;
        }

        /// <summary>
        /// Asks for the first lines of one of the game's leaderboards, and those around this player. It gives
        /// null while the server cannot answer, and fails if there is no such board or the query is too large.
        /// </summary>
        public async Task<Ranks?> RanksAsync(string board, int top = 10, int around = 2, bool previous = false, CancellationToken cancellation = default)
        {
            var answer = await _connection.Ask(id => new RankMessage { Id = id, Board = board, Top = top, Around = around, Previous = previous }, cancellation);
            return answer is ErrorMessage { Retryable: false } error ? throw new TicklessException(error.Code, error.Message) : (answer as RanksMessage)?.Ranks;
        }

        /// <summary>Stores what waits and hangs up, so that the player's absence begins. Call it when the game goes to the background.</summary>
        public void Suspend() => _connection.Suspend();

        /// <summary>Ends <see cref="Suspend"/>. An offline client tries again at once.</summary>
        public void Resume() => _connection.Resume();

        /// <summary>Connects anew at once, unless the client is suspended.</summary>
        public void Reconnect() => _connection.Reconnect();

        /// <summary>Starts over as a new guest, and drops pending commands. Call it only at the player's wish.</summary>
        public void NewGuest() => _connection.NewGuest();

        /// <summary>Disconnects for good, and completes all tasks. Pending commands stay in storage.</summary>
        public void Dispose() => _connection.Close();

        internal void RaiseChanged() => Changed?.Invoke();
        internal void RaiseStatusChanged(Status status) => StatusChanged?.Invoke(status);
        internal void RaiseEntryChanged(string id) => EntryChanged?.Invoke(id);
        internal void RaiseAnswered(CommandMessage command, Outcome outcome) => Answered?.Invoke(command, outcome);
        internal void RaiseDrew(string action, Drawn drawn) => Drew?.Invoke(action, drawn);
        internal void RaiseStruck(Blows blows) => Struck?.Invoke(blows);

        private static Uri AddressOf(string server)
        {
            var text = server?.StartsWith("ws", StringComparison.Ordinal) == true ? "http" + server.Substring("ws".Length) : server;
            if (!Uri.TryCreate(text, UriKind.Absolute, out var address) || address.Scheme != "http" && address.Scheme != "https")
            {
                throw new ArgumentException($"\"{server}\" is not a server's address, such as http://127.0.0.1:8080.", nameof(server));
            }
            return new Uri(address.GetLeftPart(UriPartial.Path).TrimEnd('/') + "/");
        }
    }
}
