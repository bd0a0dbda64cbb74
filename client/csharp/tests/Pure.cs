using System.Globalization;

namespace Tickless.Tests;

/// <summary>The calls on `sdk` in a scenario.</summary>
internal static class Pure
{
    public static object? Call(string method, Arguments args)
    {
        Amount Number(int place) => args.Amount(place)!.Value;
        try
        {
            return method switch
            {
                "add" => Number(0) + Number(1),
                "subtract" => Number(0) - Number(1),
                "multiply" => Number(0) * Number(1),
                "compare" => Number(0).CompareTo(Number(1)),
                "ratio" => Amount.Ratio(Number(0), Number(1)),
                "format" => FormatOf(args[1]).Format(Number(0)),
                "formatBalance" => FormatOf(args[1]).Balance(Number(0)),
                "formatPrice" => FormatOf(args[1]).Price(Number(0)),
                "formatDuration" => NumberFormat.Duration(double.Parse(args.Text(0), CultureInfo.InvariantCulture)),
                "fill" => Texts.Fill(args.Text(0), args.Wire(1, r => Json.ReadList(r, Json.ReadAmount))),
                "estimate" => Estimate(args.Wire(0, r => Json.ReadList(r, Codec.ReadView)), args.Text(1), (long)args[2]!),
                "seated" => Seated(args.Wire(0, r => Json.ReadList(r, Codec.ReadTableMessage))),
                _ => throw new ArgumentException($"There is no call {method}."),
            };
        }
        catch (FormatException)
        {
            return new { Ok = false, Code = "not_an_amount" };
        }
    }

    private static NumberFormat FormatOf(JToken? options) => new(
        Enum.Parse<Notation>((string?)options?["notation"] ?? "suffix", true),
        (int?)options?["digits"] ?? 3,
        options?["suffixes"]?.Select(suffix => (string)suffix!));

    private static object Estimate(List<View> views, string id, long now)
    {
        var scene = new Scene();
        views.ForEach(scene.Apply);
        var entry = scene[id];
        return new
        {
            Amount = scene.AmountAt(id, now),
            Counter = scene.CounterAt(id, now),
            Progress = scene.ProgressAt(id, now),
            Cooldown = scene.CooldownAt(id, now),
            Allowance = entry?.About.PerSecond == null ? (double?)null : scene.AllowanceAt(entry, now),
            scene.Ids,
            scene.Log,
            German = entry == null ? null : scene.Translate(entry.About.Name, "de"),
        };
    }

    private static string[] Seated(List<TableMessage> messages)
    {
        using var game = new Client("http://127.0.0.1", new MemoryStorage());
        messages.ForEach(game.Tables.Take);
        return game.Tables.Seated.Keys.ToArray();
    }
}
