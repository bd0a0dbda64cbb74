namespace Tickless.Tests;

/// <summary>Real sockets, whose traffic a test can see and lose.</summary>
internal sealed class SocketTap(List<string> faults)
{
    public List<JToken> Sent { get; } = new();
    public List<JToken> Heard { get; } = new();
    public bool Deaf { get; set; }

    public ISocket Open(Uri address) => new Tapped(this, new SystemSocket(address));

    /// <summary>Holds the generated reader and writer to all that the server says.</summary>
    private void Hear(string text)
    {
        var read = Plain.Of(Json.DecodeMessage(text));
        Heard.Add(read);
        // Json.NET alone cannot read a number beyond a float's range, so there is nothing to compare with.
        if (!text.Contains("\"heavy\":") && !JToken.DeepEquals(read, Plain.Parse(text))) faults.Add($"{text} was read as {read.ToString(Formatting.None)}");
    }

    private sealed class Tapped(SocketTap tap, ISocket real) : ISocket
    {
        public bool Opened => real.Opened;
        public string? Failure => real.Failure;

        public void Send(string message)
        {
            if (Json.DecodeMessage(message) is CommandMessage command)
            {
                tap.Sent.Add(Plain.With(Plain.Parse(message), new { Time = Convert.ToInt64(command.Id.Remove(8, 1)[..12], 16) }));
            }
            real.Send(message);
        }

        public string? Receive()
        {
            while (real.Receive() is { } message)
            {
                tap.Hear(message);
                if (!tap.Deaf) return message;
            }
            return null;
        }

        public void Dispose() => real.Dispose();
    }
}

internal sealed class HttpTap : IHttp
{
    public List<string> Requests { get; } = new();

    /// <summary>By path, the code with which a request is refused, or null if its answer is lost.</summary>
    public Dictionary<string, string?> Failing { get; } = new();

    public async Task<(int Status, string Body)> SendAsync(string method, Uri address, string? token, string? body, CancellationToken cancellation)
    {
        var path = address.AbsolutePath["/v1/".Length..];
        Requests.Add(path);
        var fails = Failing.TryGetValue(path, out var code);
        if (code != null) return (403, new ErrorMessage { Code = code }.ToString());
        var answer = await new SystemHttp().SendAsync(method, address, token, body, cancellation);
        return fails ? throw new IOException("lost") : answer;
    }
}

internal sealed class StorageTap(IStorage real) : IStorage
{
    public bool Full { get; set; }
    public bool Unreadable { get; set; }

    public IEnumerable<string> Keys() => real.Keys();
    public string? Read(string key) => Unreadable ? throw new IOException("locked") : real.Read(key);
    public void Remove(string key) => real.Remove(key);
    public IDisposable? TryLock(string key) => real.TryLock(key);

    public void Write(string key, string value, bool flush)
    {
        if (Full) throw new IOException("full");
        real.Write(key, value, flush);
    }
}
