using System.Collections.Concurrent;
using System.Reflection;

namespace Tickless.Tests;

/// <summary>What only this SDK promises. The server plays client/test/game.</summary>
internal sealed class Checks : IDisposable
{
    private readonly string _server;
    private readonly string _folder = Path.Combine(Path.GetTempPath(), "tickless-" + Guid.NewGuid());
    private readonly WrongClock _clock = new();
    private readonly SocketTap _socket = new(new List<string>());
    private readonly List<Client> _clients = new();

    private Checks(string server) => _server = server;

    /// <summary>Runs each method whose name starts with Test.</summary>
    public static void Run(string server)
    {
        foreach (var test in typeof(Checks).GetMethods().Where(method => method.Name.StartsWith("Test", StringComparison.Ordinal)))
        {
            using var checks = new Checks(server);
            test.Invoke(checks, BindingFlags.DoNotWrapExceptions, null, null, null);
            Console.WriteLine($"ok {test.Name}");
        }
    }

    public void Dispose()
    {
        _clients.ForEach(game => game.Dispose());
        if (Directory.Exists(_folder)) Directory.Delete(_folder, true);
    }

    public void TestAFrameAllocatesNothing()
    {
        var game = Ready(new Client(_server, new FileStorage(_folder)));
        foreach (var id in new[] { "pump", "nursery" }) game.Wait(game.BuyAsync(id));
        game.Wait(game.ActAsync("bake"));
        var text = new char[64];
        void Draw()
        {
            for (var i = 0; i < game.Scene.Ids.Count; i++)
            {
                var id = game.Scene.Ids[i];
                NumberFormat.Default.Write(game.CounterOf(id), Rounding.Down, text);
                _ = (game.AmountOf(id), game.ProgressOf(id), game.CooldownOf(id), game.CanAfford(game.Scene[id]!.State.Price), game.Pending);
            }
        }
        var (quiet, changed) = (0, false);
        game.Changed += () => changed = true;
        for (var frame = 0; frame < 200; frame++)
        {
            changed = false;
            Thread.Sleep(2);
            var (updating, drawing) = (Measures.Allocated(game.Update), Measures.Allocated(Draw));
            if (frame < 100) continue;
            Equal(drawing, 0);
            if (changed) continue;
            Equal(updating, 0);
            quiet++;
        }
        Equal(quiet > 50 && game.CounterOf("water") > 0, true);
    }

    public void TestAllEndsOnTheGamesThreadUnderAnEnginesContext()
    {
        var context = new EngineContext();
        SynchronizationContext.SetSynchronizationContext(context);
        var game = Open();
        var threads = new HashSet<int>();
        void Note() => threads.Add(Environment.CurrentManagedThreadId);
        game.Changed += Note;
        game.Answered += (_, _) => Note();
        async Task Play()
        {
            foreach (var call in new Func<Task>[] { () => game.Account.ProfileAsync(), () => game.ActAsync("tap"), () => game.DetailsAsync(game.Scene.Ids) })
            {
                await call();
                Note();
            }
        }
        for (var playing = Play(); !playing.IsCompletedSuccessfully; context.Run()) game.Update();
        SynchronizationContext.SetSynchronizationContext(null);
        Equal(threads.Single(), Environment.CurrentManagedThreadId);
    }

    public void TestEachChangedEntryIsToldOnce()
    {
        var game = Ready(Open());
        var told = new List<string>();
        game.EntryChanged += told.Add;
        game.Wait(game.ChooseAsync("dial", 777));
        Equal(string.Join(" ", told.OrderBy(id => id, StringComparer.Ordinal)), "dial stir");
    }

    public void TestAListenerThatThrowsLosesNothing()
    {
        var game = Ready(Open());
        game.Answered += (_, _) => throw new DivideByZeroException();
        var tap = game.ActAsync("tap");
        Throws<DivideByZeroException>(() => game.Wait(tap));
        Equal(game.Wait(tap).Ok, true);
    }

    public void TestCancellingAndDisposingEndEveryWait()
    {
        Ready(Open());
        var game = Ready(new Client(_server, new FileStorage(_folder), new ClientOptions { OpenSocket = _socket.Open, Http = new MuteHttp() }));
        using var cancel = new CancellationTokenSource();
        _socket.Deaf = true;
        var cancelled = new Task[] { game.UntilAsync(() => false, cancel.Token), game.DetailsAsync(game.Scene.Ids, false, cancel.Token), game.Account.ProfileAsync(cancel.Token) };
        cancel.Cancel();
        game.Update();
        Equal(string.Join(" ", cancelled.Select(task => task.Exception?.ToString() ?? task.Status.ToString())), "Canceled Canceled Canceled");
        var open = new Task[] { game.UntilAsync(() => false), game.DetailsAsync(game.Scene.Ids), game.Account.ProfileAsync(), game.ActAsync("tap") };
        game.Dispose();
        Equal(string.Join(" ", open.Select(task => task.Status)), "Faulted RanToCompletion Faulted RanToCompletion");
        Equal(Throws<TicklessException>(() => game.Wait(game.ReadyAsync())).Code, "closed");
    }

    public void TestAConnectionThatFallsSilentIsReplaced()
    {
        var game = Ready(Open());
        _socket.Deaf = true;
        var tap = game.ActAsync("tap");
        game.Wait(game.UntilAsync(() => _socket.Heard.Any(message => (string?)message["type"] == "ack")));
        for (var second = 0; second < 16 && game.Status == Status.Online; second++)
        {
            _clock.Skipped += 1000;
            game.Update();
        }
        Equal((game.Status, _clock.Skipped > 10_000), (Status.Offline, true));
        _socket.Deaf = false;
        Equal((game.Wait(tap).Ok, game.AmountOf("chips")), (true, 1));
    }

    public void TestASleepThatNobodyAnnouncedInventsNothing()
    {
        var game = Ready(Open());
        game.Wait(game.BuyAsync("planter"));
        _clock.Skipped = 3_600_000;
        var tap = game.ActAsync("tap");
        game.Update();
        Equal((game.Status, game.AmountOf("seeds") < 1000), (Status.Connecting, true));
        Equal((game.Wait(tap).Ok, game.AmountOf("seeds") < 1000), (true, true));
    }

    public void TestStorageThatCannotBeReadStartsNoNewGame()
    {
        var first = Ready(Open());
        var storage = new StorageTap(new FileStorage(_folder)) { Unreadable = true };
        var game = Open(storage);
        game.Wait(game.UntilAsync(() => game.Problem?.Code == "storage"));
        storage.Unreadable = false;
        Equal(Ready(game).Token, first.Token);
    }

    public void TestAGuestThatCouldNotBeStoredIsStoredOnLeaving()
    {
        var storage = new StorageTap(new FileStorage(_folder)) { Full = true };
        var game = Ready(Open(storage));
        Equal(game.Durable, false);
        storage.Full = false;
        game.Suspend();
        Equal((game.Durable, Ready(Open()).Token), (true, game.Token));
    }

    public void TestADamagedLoginIsReportedAndKept()
    {
        Ready(Open()).Dispose();
        var file = Directory.GetFiles(_folder, "*-logins.json").Single();
        var half = File.ReadAllText(file)[..70];
        File.WriteAllText(file, half);
        var game = Open();
        Equal(Throws<TicklessException>(() => Ready(game)).Code, "login_damaged");
        game.NewGuest();
        Ready(game);
        Equal(File.ReadAllText(Directory.GetFiles(_folder, "*-unread-*").Single()), half);
    }

    public void TestAStoredCommandThatIsCutOrChangedStopsNothing()
    {
        var first = Ready(Open());
        _ = first.ActAsync("tap", 100);
        first.Dispose();
        var file = Directory.GetFiles(_folder, "*-pending-1.json").Single();
        var whole = File.ReadAllText(file);
        var random = new Random(1);
        for (var round = 0; round < 500; round++)
        {
            var at = random.Next(whole.Length);
            File.WriteAllText(file, round % 2 == 0 ? whole[..at] : whole.Remove(at, 1).Insert(at, "0-\"[}n,".Substring(random.Next(7), 1)));
            using var damaged = new Client(_server, new FileStorage(_folder));
            Equal(damaged.Pending <= round % 2, true);
        }
        File.WriteAllText(file, "\uFEFF" + whole.Replace(",", ",\r\n"));
        var game = Open();
        Equal((game.Wait(game.ActAsync("tap")).Ok, game.AmountOf("chips")), (true, 101));
    }

    public void TestNamesThatCannotBeSentHoldUpNothing()
    {
        var game = Ready(Open());
        foreach (var name in new[] { new string('x', 70_000), "\ud800" })
        {
            var price = new Dictionary<string, Amount> { [name] = 1 };
            foreach (var command in new[] { game.ActAsync(name), game.Tables.JoinAsync(name), game.Guilds.PostAsync(name), game.BuyAsync("crate", 1, price) }) Equal(game.Wait(command).Code, "bad_request");
            Equal(game.Wait(game.Tables.LobbyAsync(name)) is { Found: null }, true);
        }
        Equal(game.Wait(game.DetailsAsync(Enumerable.Repeat("crate", 250).Append("shed"))).Count, 2);
        Equal(Throws<ArgumentException>(() => _clients.Add(new Client("localhost:8080", new MemoryStorage()))).ParamName, "server");
    }

    public void TestAnAccountCallIsForThePlayerInView()
    {
        var (game, late) = (Ready(Open()), Ready(Open()));
        game.NewGuest();
        Ready(game);
        Equal(Throws<TicklessException>(() => late.Wait(late.Account.EraseAsync())).Code, "other_player");
        Equal(Ready(late).Player, game.Player);
    }

    private Client Open(IStorage? storage = null) => new(_server, storage ?? new FileStorage(_folder), new ClientOptions { Clock = _clock, OpenSocket = _socket.Open });

    private Client Ready(Client game)
    {
        _clients.Add(game);
        game.Wait(game.ReadyAsync());
        return game;
    }

    private static void Equal<T>(T have, T want)
    {
        if (!EqualityComparer<T>.Default.Equals(have, want)) throw new InvalidOperationException($"Got {have}, and wanted {want}.");
    }

    private static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} was thrown.");
    }

    private sealed class MuteHttp : IHttp
    {
        public Task<(int Status, string Body)> SendAsync(string method, Uri address, string? token, string? body, CancellationToken cancellation) =>
            new TaskCompletionSource<(int, string)>().Task;
    }

    /// <summary>Runs continuations between frames, as an engine does.</summary>
    private sealed class EngineContext : SynchronizationContext
    {
        private readonly ConcurrentQueue<Action> _posted = new();

        public override void Post(SendOrPostCallback d, object? state) => _posted.Enqueue(() => d(state));

        public void Run()
        {
            Thread.Sleep(1);
            while (_posted.TryDequeue(out var action)) action();
        }
    }
}
