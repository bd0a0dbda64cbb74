#nullable enable
using System;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Tickless.Wire;

namespace Tickless
{
    internal interface ILinkOwner
    {
        /// <summary>Says whether an answer is due.</summary>
        bool Expecting { get; }

        /// <summary>Gives the first message of a connection.</summary>
        Task<HelloMessage> Greeting();

        void Received(IJson message);

        void Lost(TicklessException why);
    }

    /// <summary>One WebSocket at a time, opened again whenever it fails.</summary>
    internal sealed class Link
    {
        /// <summary>A connection that owes an answer and is silent for this long is taken for dead.</summary>
        private const int Silence = 15_000;
        private const int Overdue = 2500;
        /// <summary>A connection must last this long before earlier failures are forgotten.</summary>
        private const int Stable = 5000;

        private readonly Uri _address;
        private readonly Func<Uri, ISocket> _openSocket;
        private readonly Clock _clock;
        private readonly ILinkOwner _owner;
        private Task<HelloMessage>? _greeting;
        private ISocket? _socket;
        private int _failures;
        private double? _dialAt;
        private double? _openedAt;
        private double? _waitingSince;

        public Link(Uri server, Func<Uri, ISocket> openSocket, Clock clock, ILinkOwner owner)
        {
            _address = new Uri("ws" + new Uri(server, "v1/play").AbsoluteUri.Substring("http".Length));
            (_openSocket, _clock, _owner) = (openSocket, clock, owner);
        }

        /// <summary>Rises with each hang-up.</summary>
        public int Attempt { get; private set; }

        public bool HasSocket => _socket != null;

        public bool Silent => _clock.Elapsed - _waitingSince > Overdue;

        public void Open()
        {
            HangUp();
            _dialAt = _clock.Elapsed;
        }

        public void Poll()
        {
            if (_clock.Elapsed >= _dialAt)
            {
                _dialAt = null;
                _greeting = _owner.Greeting();
            }
            if (_socket == null && _greeting is { IsCompleted: true }) Dial(_greeting);
            if (_socket != null) Listen(_socket);
        }

        public void Send(IJson message)
        {
            _socket?.Send(Json.Encode(message));
            _waitingSince ??= _clock.Fresh;
        }

        /// <summary>Gives up this connection, and opens another after a while if that can help.</summary>
        public void Fail(TicklessException why)
        {
            if (_clock.Elapsed - _openedAt > Stable) _failures = 0;
            HangUp();
            if (why.Retryable) _dialAt = _clock.Elapsed + Chance.Backoff(_failures++);
            _owner.Lost(why);
        }

        public void HangUp()
        {
            Attempt++;
            _socket?.Dispose();
            (_socket, _greeting) = (null, null);
            (_dialAt, _openedAt, _waitingSince) = (null, null, null);
        }

        private void Dial(Task<HelloMessage> greeting)
        {
            try
            {
                greeting.GetAwaiter().GetResult();
                _socket = _openSocket(_address);
                _waitingSince = _clock.Elapsed;
            }
            catch (Exception error)
            {
                Fail(error as TicklessException ?? TicklessException.Unreachable(error.Message, error));
            }
        }

        private void Listen(ISocket socket)
        {
            // This is read first, so that all that came before a failure is heard.
            var failure = socket.Failure;
            if (_openedAt == null && socket.Opened)
            {
                _openedAt = _clock.Elapsed;
                Send(_greeting!.Result);
            }
            while (_socket == socket && socket.Receive() is { } text) Receive(text);
            if (_socket != socket) return;
            if (failure != null) Fail(TicklessException.Unreachable($"The connection to the server is down: {failure}"));
            else if (_clock.Elapsed - _waitingSince > Silence) Fail(TicklessException.Unreachable("The server does not answer."));
        }

        private void Receive(string text)
        {
            IJson? message;
            try
            {
                message = Json.DecodeMessage(text);
            }
            catch (JsonException error)
            {
                Fail(TicklessException.Unreachable($"The server's message cannot be read: {error.Message}", error));
                return;
            }
            _waitingSince = null;
            if (message != null) _owner.Received(message);
            if (_socket != null && _owner.Expecting) _waitingSince ??= _clock.Elapsed;
        }
    }
}
