using System.Diagnostics;

namespace Tickless.Tests;

/// <summary>The C# half of client/test/csharp/updates.bench.ts.</summary>
internal static class Measures
{
    public static long Allocated(Action action)
    {
        var before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    /// <param name="updates">A whole view, and the updates that followed it.</param>
    public static void Run(string[] updates)
    {
        var scene = new Scene();
        void Apply(string text)
        {
            scene.Apply(((UpdateMessage)Json.DecodeMessage(text)!).View);
            scene.TakeChanged();
        }
        var whole = Microseconds(() => Apply(updates[0]));
        var later = updates[1..];
        var update = Microseconds(() => Array.ForEach(later, Apply)) / later.Length;
        var entry = scene.Entries.Values.OrderBy(entry => entry.Rate).Last();
        var text = new char[64];
        void Read() => NumberFormat.Default.Write(scene.CounterAt(entry.Id, entry.At + 12_345), Rounding.Down, text);
        var counter = Microseconds(Read);
        Console.WriteLine(Plain.Of(new { whole, update, counter, counterBytes = Allocated(Read) }).ToString(Formatting.None));
    }

    /// <summary>The CPU time of one call, over 0.7 s of them that follow as much warming up.</summary>
    private static double Microseconds(Action action)
    {
        static double Used() => Process.GetCurrentProcess().TotalProcessorTime.TotalMilliseconds;
        double each = 0;
        for (var round = 0; round < 2; round++)
        {
            var (start, calls) = (Used(), 0L);
            for (long batch = 1; Used() - start < 700; batch += batch / 5 + 1)
            {
                for (var i = 0; i < batch; i++) action();
                calls += batch;
            }
            each = (Used() - start) * 1000 / calls;
        }
        return each;
    }
}
