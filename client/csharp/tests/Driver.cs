using System.Collections.Concurrent;
using System.Text;

namespace Tickless.Tests;

/// <summary>Makes the calls of client/scenarios in a game loop. client/test/scenarios/driver.ts describes the lines.</summary>
internal sealed class Driver
{
    private readonly Dictionary<string, Tab> _tabs = new();
    private readonly List<string> _faults = new();
    private readonly int _thread = Environment.CurrentManagedThreadId;
    private readonly ConcurrentQueue<JObject> _results = new();
    private readonly WrongClock _clock = new();
    private readonly string _devices = Path.Combine(Path.GetTempPath(), "tickless-" + Guid.NewGuid());

    public void Run()
    {
        using var lines = new BlockingCollection<string?>();
        using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)) { AutoFlush = true };
        _ = Task.Run(() =>
        {
            using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            while (input.ReadLine() is { } line) lines.Add(line);
            lines.Add(null);
        });
        while (true)
        {
            if (lines.TryTake(out var line, _tabs.Count > 0 ? 4 : Timeout.Infinite))
            {
                if (line == null) return;
                foreach (var call in Plain.Parse(line)) _ = Answer(call);
            }
            foreach (var tab in _tabs.Values) tab.Update();
            while (_results.TryDequeue(out var result)) output.WriteLine(result.ToString(Formatting.None));
        }
    }

    private async Task Answer(JToken call)
    {
        JToken value;
        try
        {
            value = Plain.Of(await Call((string)call["on"]!, (string)call["method"]!, new Arguments((JArray)call["args"]!)));
        }
        catch (TicklessException error)
        {
            value = Plain.Of(error);
        }
        catch (Exception error)
        {
            _faults.Add(error.ToString());
            value = Plain.Of(new Outcome("crashed", error.Message));
        }
        if (Environment.CurrentManagedThreadId != _thread) _faults.Add($"{call["method"]} ended on another thread");
        _results.Enqueue(new JObject { ["n"] = call["n"], ["value"] = value });
    }

    private async Task<object?> Call(string on, string method, Arguments args)
    {
        switch (on, method)
        {
            case ("sdk", _): return Pure.Call(method, args);
            case ("driver", "finishFrame"): break;
            case ("driver", "setDate"): _clock.Error = (long)args[0]!; break;
            case ("driver", "reset"): return Reset();
            case (_, "open"): _tabs[on] = new Tab(args.Text(0), Path.Combine(_devices, args.Field(1, "device") ?? on), args[1], _clock, _faults); break;
            default: return await _tabs[on].Call(method, args);
        }
        return Plain.Done;
    }

    private string[] Reset()
    {
        foreach (var tab in _tabs.Values) tab.Dispose();
        _tabs.Clear();
        _clock.Error = 0;
        if (Directory.Exists(_devices)) Directory.Delete(_devices, true);
        var faults = _faults.ToArray();
        _faults.Clear();
        return faults;
    }
}

internal sealed class WrongClock : DeviceClock
{
    public long Error { get; set; }

    /// <summary>Time that has passed for both clocks.</summary>
    public long Skipped { get; set; }

    public override double Elapsed => base.Elapsed + Skipped;

    public override long Date => base.Date + Skipped + Error;
}
