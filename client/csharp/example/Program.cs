// Plays any game in a terminal: dotnet run --project client/csharp/example -- ADDRESS [FOLDER]

using System.Collections.Concurrent;
using Tickless;

const string Keys = "123456789";
var numbers = NumberFormat.Default;
var saves = Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData, Environment.SpecialFolderOption.Create), "tickless-example");
using var game = new Client(args.ElementAtOrDefault(0) ?? "http://127.0.0.1:8080", new FileStorage(args.ElementAtOrDefault(1) ?? saves));

var news = "";
game.Answered += (_, outcome) => news = outcome.Message ?? "";

// Reading a key blocks, so it has a thread of its own. The client is used only from the loop.
var pressed = new ConcurrentQueue<char>();
new Thread(ReadKeys) { IsBackground = true }.Start();

var offers = new List<Entry>();
for (var shown = ""; ; Thread.Sleep(30))
{
    while (pressed.TryDequeue(out var key))
    {
        if (key == 'q') return;
        if (offers.ElementAtOrDefault(Keys.IndexOf(key)) is not { } offer) continue;
        _ = offer.About.Ops.Contains("buy") ? game.BuyAsync(offer.Id) : game.ActAsync(offer.Id);
    }

    game.Update();
    var entries = game.Scene.Ids.Select(id => game.Scene.Entries[id]).ToList();
    offers = entries.Where(IsOffered).OrderBy(entry => entry.About.Ops.Contains("buy")).Take(Keys.Length).ToList();
    var screen = string.Join('\n', [Heading(), "", .. entries.Where(entry => entry.About.Kind == "resource").Select(Balance), "", .. offers.Select(Offer), "q  Quit", "", news]);
    if (screen == shown) continue;
    if (!Console.IsOutputRedirected) Console.Clear();
    Console.WriteLine(screen);
    shown = screen;
}

void ReadKeys()
{
    int Next() => Console.IsInputRedirected ? Console.Read() : Console.ReadKey(true).KeyChar;
    for (var key = Next(); key >= 0; key = Next()) pressed.Enqueue((char)key);
    pressed.Enqueue('q');
}

static bool IsOffered(Entry entry) => !entry.State.Locked && !entry.State.AtMax && entry.About.Ops.Any(op => op is "act" or "buy");

string Heading()
{
    if (game.Status != Status.Online) return $"{game.Status}, with {game.Pending} commands waiting. {game.Problem?.Message}";
    return game.Scene.Game?.Name + (game.Away is { } away ? $" (you were away for {NumberFormat.Duration(away.For)})" : "");
}

string Balance(Entry entry) => $"{entry.About.Name}: {numbers.Balance(game.CounterOf(entry.Id))} ({numbers.Format(entry.Rate)}/s)";

string Offer(Entry entry, int place)
{
    var price = string.Join(", ", entry.State.Price.Select(part => $"{numbers.Price(part.Value)} {game.Scene[part.Key]?.About.Name ?? part.Key}"));
    return $"{(game.CanAfford(entry.State.Price) ? Keys[place] : '-')}  {entry.About.Name}  {price}";
}
