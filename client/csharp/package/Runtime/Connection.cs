#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>A player's line to the server: who plays, and the commands and questions that go out.</summary>
    internal sealed partial class Connection : ILinkOwner
    {
        private static readonly Outcome Closed = new Outcome("closed", "The client was closed. A command that was stored goes out with the next one.");
        private static readonly Outcome OtherPlayer = new Outcome("other_player", "This device now plays as someone else.");

        private readonly Client _client;
        private readonly Courier _courier;
        private readonly Link _link;
        /// <summary>The questions of this connection, by id. Each is null until its answer comes.</summary>
        private readonly Dictionary<string, IJson?> _answers = new Dictionary<string, IJson?>();
        private int _asked;
        private int _unanswered;
        /// <summary>The login with which the connection said hello.</summary>
        private Login? _greeted;
        /// <summary>How many account calls are under way that may end the connection's session.</summary>
        private int _changes;
        /// <summary>Set if one of them has, and the connection waits for its answer.</summary>
        private bool _cutOff;
        private bool _suspended;
        private bool _changed = true;
        private (bool Silent, bool Durable) _flags;

        public Connection(Client client, Uri server, IStorage storage, ClientOptions options)
        {
            _client = client;
            Clock = new Clock(options.Clock);
            var routes = new Routes(server, options.Http, Loop, Clock);
            var name = Regex.Replace(options.StorageName ?? server.Authority + server.AbsolutePath.TrimEnd('/'), "[^A-Za-z0-9.-]", "_");
            Session = new Session(storage, name, options.Token, routes, Loop);
            Outbox = new Outbox(storage, name, Loop, Session.Alias, Session.Login?.Player);
            _courier = new Courier(Outbox, Clock, Scene, options, Answered);
            _link = new Link(server, options.OpenSocket, Clock, this);
            Account = new Account(this, routes);
            Tables = new Tables(this);
            Outbox.Adopt();
            _link.Open();
        }

        public Loop Loop { get; } = new Loop();
        public Scene Scene { get; } = new Scene();
        public Clock Clock { get; }
        public Session Session { get; }
        public Outbox Outbox { get; }
        public Account Account { get; }
        public Tables Tables { get; }
        public Status Status { get; private set; }
        public TicklessException? Problem { get; private set; }

        /// <summary>The time for which estimates are made. It stands still without a connection, because an absence may earn less than play.</summary>
        public long Moment { get; private set; }

        public bool Silent => _link.Silent;

        public bool Durable => Session.Durable && Outbox.Durable;

        /// <summary>Says that the player in view is no longer the one who plays on this device.</summary>
        public bool Outdated => Player != null && (Session.Login == null || (Session.Login.Player ?? Player) != Player);

        bool ILinkOwner.Expecting => !Online || _courier.Expecting || _unanswered > 0;

        private bool Online => Status == Status.Online;

        public void Update()
        {
            if (Clock.Advance() && _link.HasSocket) Reconnect();
            _link.Poll();
            if (Online)
            {
                Moment = Clock.Server;
                Account.RotateIfDue();
                ReadInboxIfDue();
            }
            try
            {
                Announce();
                Loop.Run();
            }
            finally
            {
                // Also if a listener throws in every frame, commands are stored and sent.
                if (Online) _courier.Send(_link);
                Outbox.Store();
            }
        }

        public void Reconnect()
        {
            if (Status == Status.Closed || _suspended) return;
            _link.Open();
            Disconnected(Status.Connecting);
        }

        public void Suspend()
        {
            Session.StoreAgain();
            Outbox.Store();
            if (Status is Status.Refused or Status.Closed) return;
            _suspended = true;
            _link.HangUp();
            Disconnected(Status.Offline, TicklessException.Unreachable("The game is suspended."));
        }

        public void Resume()
        {
            _suspended = false;
            if (Status == Status.Offline) Reconnect();
        }

        public void NewGuest()
        {
            if (Status == Status.Closed) return;
            Session.Retire(_greeted?.Token ?? Session.Token);
            _greeted = null;
            Outbox.Discard(Session.Alias, OtherPlayer);
            Reconnect();
        }

        public void Close()
        {
            _link.HangUp();
            Session.StoreAgain();
            Outbox.Close(Closed);
            Disconnected(Status.Closed);
            Loop.Close();
        }

        /// <summary>Marks an account call that may end the connection's session. When it is over, the connection follows the login.</summary>
        public LoginChange ChangingLogin()
        {
            _changes++;
            return new LoginChange(this);
        }

        /// <summary>Catches up with a sign-in or a sign-out.</summary>
        public void FollowLogin()
        {
            _changed = true;
            if (_changes > 0 || Status == Status.Closed) return;
            var login = Session.Login;
            var other = _greeted != null && login?.Player != _greeted.Player;
            var renewed = login?.Token != _greeted?.Token && Status == Status.Refused;
            if (!other && !renewed && !_cutOff) return;
            if (other) Outbox.Assign(login?.Player ?? Session.Alias, OtherPlayer);
            (_greeted, _cutOff) = (null, false);
            Reconnect();
        }

        public Task<Outcome> Submit(CommandMessage command)
        {
            if (Status == Status.Closed) return Task.FromResult(Closed);
            if (command.Mistake() is { } mistake) return Task.FromResult(new Outcome("bad_request", mistake));
            _changed = true;
            if (!(_courier.Admit(command) is { } refusal)) return Outbox.Push(command);
            Answered(command, refusal);
            return Task.FromResult(refusal);
        }

        /// <summary>Gives the answer, or null without a connection.</summary>
        public async Task<IJson?> Ask(Func<string, IJson> question, CancellationToken cancellation)
        {
            cancellation.ThrowIfCancellationRequested();
            if (!Online) return null;
            _asked++;
            _unanswered++;
            var id = $"d{_asked}";
            _answers[id] = null;
            _link.Send(question(id));
            try
            {
                await Loop.When(() => !_answers.TryGetValue(id, out var answer) || answer != null, cancellation);
                return _answers.GetValueOrDefault(id);
            }
            finally
            {
                if (_answers.Remove(id, out var answer) && answer == null) _unanswered--;
            }
        }

        async Task<HelloMessage> ILinkOwner.Greeting()
        {
            Session.Reload();
            _greeted = await Session.Ensure();
            return new HelloMessage { Token = _greeted.Token, Watch = true };
        }

        void ILinkOwner.Lost(TicklessException why) => Disconnected(why.Retryable ? Status.Offline : Status.Refused, why);

        private void Answered(CommandMessage command, Outcome outcome)
        {
            // The inbox is read again too, but that answer comes after the claim's.
            if (outcome.Ok && command.Op == "claim") (Letters, _changed) = (Letters.Where(letter => letter.Number != command.Letter).ToArray(), true);
            Loop.Post(() => _client.RaiseAnswered(command, outcome));
        }

        private void Announce()
        {
            if (!_changed && _flags == (Silent, Durable)) return;
            (_changed, _flags) = (false, (Silent, Durable));
            foreach (var id in Scene.TakeChanged()) AnnounceEntry(id);
            Loop.Post(_client.RaiseChanged);
        }

        private void AnnounceEntry(string id) => Loop.Post(() => _client.RaiseEntryChanged(id));

        private void SetStatus(Status status, TicklessException? problem = null)
        {
            if (status != Status) AnnounceStatus(status);
            (Status, Problem, _changed) = (status, problem, true);
        }

        private void AnnounceStatus(Status status) => Loop.Post(() => _client.RaiseStatusChanged(status));

        private void Disconnected(Status status, TicklessException? problem = null)
        {
            _courier.Reset();
            _answers.Clear();
            _unanswered = 0;
            // Commands are for the next player from now on, so the last one's game must not invite any.
            if (Outdated) ForgetPlayer();
            SetStatus(status, problem);
        }

        internal readonly struct LoginChange : IDisposable
        {
            private readonly Connection _connection;

            public LoginChange(Connection connection) => _connection = connection;

            public void Dispose()
            {
                _connection._changes--;
                _connection.FollowLogin();
            }
        }
    }
}
