using System.Collections;

namespace Tickless.Tests;

/// <summary>The SDK's values in the form that the TypeScript SDK gives them.</summary>
internal static class Plain
{
    public static readonly JObject Done = new() { ["ok"] = true };

    public static JToken Parse(string text) => Json.Decode(text, JToken.Load);

    public static JToken Of(object? value) => value switch
    {
        null => new JValue(value),
        JToken token => token,
        Amount or Status => Of(value is Status.CatchingUp ? "catching-up" : value.ToString()!.ToLowerInvariant()),
        string or bool or int or long or double => new JValue(value),
        TableView table => With(Parse(table.ToString()), new { table.Own, table.Seat, table.Moves }),
        IJson => Parse(value.ToString()!),
        TicklessException error => Of(new { Ok = false, error.Code, error.Message, error.Retryable }),
        Outcome { Ok: false } outcome => Of(new { outcome.Ok, outcome.Code, outcome.Message }),
        Outcome outcome => Of(new { outcome.Ok, outcome.Count, outcome.Revision, outcome.Table, Unfinished = outcome.Unfinished ? (bool?)true : null, outcome.Drawn }),
        IDictionary all => new JObject(all.Keys.Cast<string>().Select(key => new JProperty(key, Of(all[key])))),
        IEnumerable all => new JArray(all.Cast<object>().Select(Of).ToArray<object>()),
        _ => With(new JObject(), value),
    };

    /// <summary>Adds the properties of an object.</summary>
    public static JToken With(JToken plain, object more)
    {
        foreach (var property in more.GetType().GetProperties())
        {
            plain[char.ToLowerInvariant(property.Name[0]) + property.Name[1..]] = Of(property.GetValue(more));
        }
        return plain;
    }
}

/// <summary>A call's arguments, in the order that the TypeScript SDK takes them.</summary>
internal sealed class Arguments(JArray given)
{
    public JToken? this[int place] => place < given.Count && given[place].Type != JTokenType.Null ? given[place] : null;

    public string Text(int place) => (string)this[place]!;

    public string Field(int place, string name) => (string)this[place]?[name]!;

    public Amount? Amount(int place) => AmountOf(this[place]);

    public Count Count(int place) => this[place] == null ? default : Text(place) == "max" ? Tickless.Count.Max : Amount(place)!.Value;

    public T Wire<T>(int place, Func<JsonReader, T> read) => Json.Decode(this[place]!.ToString(), read);

    public static Amount? AmountOf(JToken? token) =>
        token == null ? null : token.Type == JTokenType.Float ? (Amount)(double)token : Tickless.Amount.Parse((string)token!);

    public static Dictionary<string, Amount>? Price(JToken? token) => (token as JObject)?.Properties().ToDictionary(part => part.Name, part => AmountOf(part.Value)!.Value);
}
