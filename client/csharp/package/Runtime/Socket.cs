#nullable enable
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Tickless
{
    /// <summary>A WebSocket that the client polls in each frame. No call may wait, and disposing drops the connection.</summary>
    public interface ISocket : IDisposable
    {
        /// <summary>True from the end of the handshake.</summary>
        bool Opened { get; }

        /// <summary>Why the connection has ended or could not be made, or null until then.</summary>
        string? Failure { get; }

        /// <summary>Sends a text message, after the earlier ones.</summary>
        void Send(string message);

        /// <summary>Gives the oldest message that has arrived, also after a failure, or null if there is none.</summary>
        string? Receive();
    }

    /// <summary>.NET's own WebSocket, which works on the thread pool.</summary>
    public sealed class SystemSocket : ISocket
    {
        /// <summary>A game that does not poll for this long has been put aside. Answering the server's pings would hide that its player is away.</summary>
        private static readonly TimeSpan Abandoned = TimeSpan.FromSeconds(30);

        private readonly ConcurrentQueue<string> _received = new ConcurrentQueue<string>();
        private readonly ClientWebSocket _socket = new ClientWebSocket();
        private readonly CancellationTokenSource _ending = new CancellationTokenSource();
        private Task _sending = Task.CompletedTask;
        private volatile bool _opened;
        private volatile bool _polled = true;
        private volatile string? _failure;

        /// <summary>Begins to connect.</summary>
        public SystemSocket(Uri address)
        {
            var ending = _ending.Token;
            _ = Task.Run(() => Guard(Listen(address, ending)));
            _ = Task.Run(() => Guard(EndWhenAbandoned(ending)));
        }

        /// <inheritdoc/>
        public bool Opened => _opened;

        /// <inheritdoc/>
        public string? Failure => _failure;

        /// <inheritdoc/>
        public void Send(string message)
        {
            var before = _sending;
            _sending = Task.Run(() => Guard(SendAfter(before, message)));
        }

        /// <inheritdoc/>
        public string? Receive()
        {
            _polled = true;
            return _received.TryDequeue(out var message) ? message : null;
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            if (_ending.IsCancellationRequested) return;
            _ending.Cancel();
            _ending.Dispose();
            _socket.Dispose();
        }

        private async Task Listen(Uri address, CancellationToken ending)
        {
            _socket.Options.KeepAliveInterval = TimeSpan.Zero; // The server pings.
            await _socket.ConnectAsync(address, ending);
            _opened = true;
            var buffer = new ArraySegment<byte>(new byte[16 * 1024]);
            using var message = new MemoryStream();
            while (true)
            {
                var part = await _socket.ReceiveAsync(buffer, ending);
                if (part.MessageType == WebSocketMessageType.Close) throw new IOException("The server has closed the connection.");
                message.Write(buffer.Array, 0, part.Count);
                if (!part.EndOfMessage) continue;
                _received.Enqueue(Encoding.UTF8.GetString(message.GetBuffer(), 0, (int)message.Length));
                message.SetLength(0);
            }
        }

        private async Task SendAfter(Task before, string message)
        {
            await before;
            await _socket.SendAsync(new ArraySegment<byte>(Encoding.UTF8.GetBytes(message)), WebSocketMessageType.Text, true, CancellationToken.None);
        }

        private async Task EndWhenAbandoned(CancellationToken ending)
        {
            while (_polled)
            {
                _polled = false;
                await Task.Delay(Abandoned, ending);
            }
            throw new TimeoutException("The game stood still.");
        }

        private async Task Guard(Task work)
        {
            try
            {
                await work;
            }
            catch (Exception error)
            {
                _failure ??= error.GetBaseException().Message;
                _socket.Dispose();
            }
        }
    }
}
