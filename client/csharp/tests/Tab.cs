namespace Tickless.Tests;

/// <summary>One client in a scenario, with all that it has done and heard.</summary>
internal sealed class Tab : IDisposable
{
    private readonly Client _game;
    private readonly SocketTap _socket;
    private readonly HttpTap _http = new();
    private readonly StorageTap _storage;
    private readonly List<object> _answers = new(), _statuses = new(), _tableViews = new(), _draws = new(), _blows = new();
    private readonly List<Task<Outcome>> _clicks = new();
    private string? _clicking;

    public Tab(string server, string folder, JToken? given, DeviceClock clock, List<string> faults)
    {
        (_socket, _storage) = (new SocketTap(faults), new StorageTap(new FileStorage(folder)));
        var options = new ClientOptions { Token = (string?)given?["token"], OpenSocket = _socket.Open, Http = _http, Clock = clock };
        if (given?["commandRate"] is { } rate) options.CommandRate = (double)rate;
        if (given?["batchWindow"] is { } window) options.BatchWindow = TimeSpan.FromMilliseconds((double)window);
        _game = new Client(server, _storage, options);
        _game.Answered += (command, outcome) => _answers.Add(Plain.With(Plain.Of(outcome), new { command.Target }));
        _game.StatusChanged += status => _statuses.Add(status);
        _game.Tables.Changed += _tableViews.Add;
        _game.Drew += (action, drawn) => _draws.Add(Plain.With(Plain.Of(drawn), new { action }));
        _game.Struck += _blows.Add;
    }

    public void Update()
    {
        if (_clicking != null) _clicks.Add(_game.ActAsync(_clicking));
        _game.Update();
    }

    public void Dispose() => _game.Dispose();

    public async Task<object?> Call(string method, Arguments args)
    {
        if (Command(method, args) is { } command) return await command;
        if (Question(method, args) is { } question) return await question;
        if (method.StartsWith("account.", StringComparison.Ordinal)) return await AccountCall(method["account.".Length..], args);
        switch (method)
        {
            case "ready": await _game.ReadyAsync(); break;
            case "reconnect": _game.Reconnect(); break;
            case "newGuest": _game.NewGuest(); break;
            case "suspend": _game.Suspend(); break;
            case "resume": _game.Resume(); break;
            case "close": _game.Dispose(); break;
            case "deafen": _socket.Deaf = (bool)args[0]!; break;
            case "failRequests": _http.Failing[args.Text(0)] = args.Text(1); break;
            case "mendRequests": _http.Failing.Clear(); break;
            case "fillStorage": _storage.Full = true; break;
            case "startClicking": _clicking = args.Text(0); break;
            default: return Reading(method, args);
        }
        return Plain.Done;
    }

    private Task<Outcome>? Command(string method, Arguments args) => method switch
    {
        "act" => _game.ActAsync(args.Text(0), args.Count(1), Arguments.Price(args[2]?["maxPrice"])),
        "buy" => _game.BuyAsync(args.Text(0), args.Count(1), Arguments.Price(args[2]?["maxPrice"])),
        "sell" => _game.SellAsync(args.Text(0), args.Count(1)),
        "toggle" => _game.ToggleAsync(args.Text(0), (bool?)args[1]),
        "choose" => _game.ChooseAsync(args.Text(0), args.Amount(1)!.Value),
        "queue" => _game.QueueAsync(args.Text(0), args.Count(1)),
        "unqueue" => _game.UnqueueAsync(args.Text(0), (int?)args[1]),
        "claim" => _game.ClaimAsync((long)args[0]!),
        "tables.open" => _game.Tables.OpenAsync(args.Text(0), Arguments.AmountOf(args[1]?["buyIn"]), (bool?)args[1]?["private"] ?? false),
        "tables.join" => _game.Tables.JoinAsync(args.Text(0), args.Amount(1)),
        "tables.topUp" => _game.Tables.TopUpAsync(args.Text(0), args.Amount(1)!.Value),
        "tables.leave" => _game.Tables.LeaveAsync(args.Text(0)),
        "tables.sitOut" => _game.Tables.SitOutAsync(args.Text(0)),
        "tables.sitIn" => _game.Tables.SitInAsync(args.Text(0)),
        "tables.move" => _game.Tables.MoveAsync(args.Wire(0, Codec.ReadTableView), args.Text(1), args.Amount(2)),
        "guilds.found" => _game.Guilds.FoundAsync(args.Text(0)),
        "guilds.join" => _game.Guilds.JoinAsync(args.Text(0)),
        "guilds.leave" => _game.Guilds.LeaveAsync(),
        "guilds.donate" => _game.Guilds.DonateAsync(args.Text(0), args.Amount(1)!.Value),
        "guilds.buy" => _game.Guilds.BuyAsync(args.Text(0), args.Amount(1)),
        "guilds.manage" when args.Text(0) == "accept" => _game.Guilds.AcceptAsync(args.Text(1)),
        "guilds.manage" when args.Text(0) == "remove" => _game.Guilds.RemoveAsync(args.Text(1)),
        "guilds.manage" when args.Text(0) == "promote" => _game.Guilds.PromoteAsync(args.Text(1)),
        "guilds.manage" when args.Text(0) == "handOver" => _game.Guilds.HandOverAsync(args.Text(1)),
        "guilds.manage" when args.Text(0) == "demote" => _game.Guilds.DemoteAsync(args.Text(1)),
        "guilds.post" => _game.Guilds.PostAsync(args.Text(0)),
        "guilds.setClosed" => _game.Guilds.SetClosedAsync((bool)args[0]!),
        "guilds.renewInvitation" => _game.Guilds.RenewInvitationAsync(),
        _ => null,
    };

    private Task<object?>? Question(string method, Arguments args) => method switch
    {
        "details" => Boxed(_game.DetailsAsync(args[0]!.Select(id => (string)id!), (bool?)args[1]?["explain"] ?? false)),
        "ranks" => Boxed(_game.RanksAsync(args.Text(0), (int?)args[1]?["top"] ?? 10, (int?)args[1]?["around"] ?? 2)),
        "tables.lobby" => Boxed(_game.Tables.LobbyAsync(args.Text(0))),
        "guilds.look" => Boxed(_game.Guilds.LookAsync(args.Text(0) ?? "")),
        "stopClicking" => StopClicking(),
        _ => null,
    };

    private async Task<object?> AccountCall(string method, Arguments args)
    {
        var account = _game.Account;
        string Given(string name) => args.Field(0, name);
        switch (method)
        {
            case "profile": return await account.ProfileAsync();
            case "register": return await account.RegisterAsync(Given("name"), Given("password"), Given("jwt"));
            case "changePassword": return await account.ChangePasswordAsync(Given("newPassword"), Given("password"));
            case "newRecoveryCodes": return await account.NewRecoveryCodesAsync(Given("password"));
            case "export": return Plain.Parse(await account.ExportAsync());
        }
        await (method switch
        {
            "rename" => account.RenameAsync(Given("name"), Given("password")),
            "signIn" => account.SignInAsync(Given("name"), Given("password")),
            "signInWithProvider" => account.SignInWithProviderAsync(args.Text(0)),
            "link" => account.LinkAsync(Given("jwt"), Given("password")),
            "unlink" => account.UnlinkAsync(Given("password")),
            "recover" => account.RecoverAsync(Given("name"), Given("code"), Given("newPassword")),
            "revoke" => account.RevokeAsync(args.Text(0)),
            "signOut" => account.SignOutAsync(),
            "erase" => account.EraseAsync(Given("password")),
            "resumeGuest" => account.ResumeGuestAsync(args.Text(0)),
            "rotate" => account.RotateAsync(),
            _ => throw new ArgumentException($"There is no call account.{method}."),
        });
        return Plain.Done;
    }

    private object? Reading(string method, Arguments args) => method switch
    {
        "amount" => _game.AmountOf(args.Text(0)),
        "counter" => _game.CounterOf(args.Text(0)),
        "progress" => _game.ProgressOf(args.Text(0)),
        "cooldown" => _game.CooldownOf(args.Text(0)),
        "canAfford" => _game.CanAfford(Arguments.Price(args[0])!),
        "now" => _game.Now,
        "waiting" => _game.Waiting(args.Text(0)).Select(waiting => new { waiting.Command, waiting.Times }),
        "stores" => _storage.Keys().Any(key => (key + _storage.Read(key)).Contains(args.Text(0))),
        "state" => State(),
        _ => throw new ArgumentException($"There is no call {method}."),
    };

    private object State() => new
    {
        _game.Status, _game.Problem, _game.Silent, _game.Player, _game.Name, _game.Token, _game.Pending, _game.Durable, _game.Away, _game.Letters,
        _game.Scene.Game, _game.Scene.Ids, _game.Scene.Entries, _game.Scene.Bag, _game.Scene.Queue, _game.Scene.Fight, _game.Scene.Log, _game.Scene.Names,
        _game.Account.KeptGuests, _socket.Sent, _socket.Heard, _http.Requests,
        Tables = _game.Tables.Seated, Answers = _answers, Statuses = _statuses, TableViews = _tableViews, Draws = _draws, Blows = _blows,
        Errors = _socket.Heard.Where(message => (string?)message["type"] == "error").Select(error => error["code"]),
        StoredCommands = _storage.Keys().Any(key => key.Contains("-pending-")),
    };

    private async Task<object?> StopClicking()
    {
        _clicking = null;
        var answers = await Task.WhenAll(_clicks);
        return new { answers, Count = (Amount)answers.Length };
    }

    private static async Task<object?> Boxed<T>(Task<T> task) => await task;
}
