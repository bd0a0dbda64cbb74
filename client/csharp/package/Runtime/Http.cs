#nullable enable
using System;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>Makes the requests for guests and accounts.</summary>
    public interface IHttp
    {
        /// <summary>Gives the answer, whatever its status, or fails if there is none. It may complete on any thread.</summary>
        /// <param name="method">GET, POST or DELETE.</param>
        /// <param name="address">Where the request goes.</param>
        /// <param name="token">Goes into "Authorization: Bearer", if there is one.</param>
        /// <param name="body">Is of the type application/json, if there is one.</param>
        /// <param name="cancellation">Says that the client no longer waits.</param>
        Task<(int Status, string Body)> SendAsync(string method, Uri address, string? token, string? body, CancellationToken cancellation);
    }

    /// <summary>.NET's own HTTP client, which works on the thread pool.</summary>
    public sealed class SystemHttp : IHttp
    {
        private static readonly HttpClient Shared = new HttpClient { Timeout = Timeout.InfiniteTimeSpan };

        /// <inheritdoc/>
        public Task<(int Status, string Body)> SendAsync(string method, Uri address, string? token, string? body, CancellationToken cancellation) =>
            Task.Run(async () =>
            {
                using var request = new HttpRequestMessage(new HttpMethod(method), address);
                request.Headers.UserAgent.ParseAdd("Tickless-CSharp");
                if (token != null) request.Headers.Authorization = new AuthenticationHeaderValue("Bearer", token);
                if (body != null) request.Content = new StringContent(body, Encoding.UTF8, "application/json");
                using var response = await Shared.SendAsync(request, cancellation);
                return ((int)response.StatusCode, await response.Content.ReadAsStringAsync());
            }, cancellation);
    }

    /// <summary>The server's HTTP routes. Each call ends inside Client.Update, and fails with a TicklessException unless it is cancelled.</summary>
    internal sealed class Routes
    {
        private const int Patience = 15_000;

        private readonly Uri _server;
        private readonly IHttp _http;
        private readonly Loop _loop;
        private readonly Clock _clock;

        public Routes(Uri server, IHttp http, Loop loop, Clock clock) => (_server, _http, _loop, _clock) = (server, http, loop, clock);

        public async Task<T> Call<T>(string method, string path, string? token, IJson? body, Func<JsonReader, T> read, CancellationToken cancellation = default) =>
            Decode(await Call(method, path, token, body, Patience, cancellation), read);

        public async Task<string> Call(string method, string path, string? token, IJson? body, int patience, CancellationToken cancellation)
        {
            if (_loop.Closed) throw TicklessException.Closed();
            cancellation.ThrowIfCancellationRequested();
            using var abandon = new CancellationTokenSource();
            var request = Send(method, path, token, body, abandon.Token);
            var deadline = _clock.Fresh + patience;
            try
            {
                await _loop.When(() => request.IsCompleted || _clock.Elapsed > deadline, cancellation);
            }
            finally
            {
                if (!request.IsCompleted) abandon.Cancel();
            }
            if (request.Exception?.InnerException is { } cause) throw TicklessException.Unreachable($"The server cannot be reached: {cause.GetBaseException().Message}", cause);
            if (request.Status != TaskStatus.RanToCompletion) throw TicklessException.Unreachable("The server does not answer.");
            var (status, answer) = await request;
            if (status / 100 == 2) return answer;
            var error = Decode(answer, Codec.ReadErrorMessage, status);
            throw error.Code.Length > 0 ? new TicklessException(error.Code, error.Message, error.Retryable) : Unexpected(status, null);
        }

        private Task<(int Status, string Body)> Send(string method, string path, string? token, IJson? body, CancellationToken abandon)
        {
            try
            {
                return _http.SendAsync(method, new Uri(_server, "v1/" + path), token, body == null ? null : Json.Encode(body), abandon);
            }
            catch (Exception error)
            {
                return Task.FromException<(int, string)>(error);
            }
        }

        private static T Decode<T>(string answer, Func<JsonReader, T> read, int status = 200)
        {
            try
            {
                return Json.Decode(answer, read);
            }
            catch (JsonException error)
            {
                throw Unexpected(status, error);
            }
        }

        private static TicklessException Unexpected(int status, Exception? cause) =>
            TicklessException.Unreachable($"The server cannot be reached: its address answers {status}.", cause);
    }
}
