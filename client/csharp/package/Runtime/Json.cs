#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;
using Newtonsoft.Json;

namespace Tickless.Wire
{
    internal interface IJson
    {
        void WriteFields(JsonWriter w);
    }

    /// <summary>What stands for a collection that was left out.</summary>
    internal static class Empty<T>
    {
        public static readonly IReadOnlyList<T> List = Array.Empty<T>();
        public static readonly IReadOnlyDictionary<string, T> Dictionary = new Dictionary<string, T>();
    }

    /// <summary>
    /// The steps of reading and writing JSON. Only Json.NET's reader and writer are used, which need no reflection.
    /// Reading begins on a value's first token and ends on its last, and throws a JsonException at anything else.
    /// </summary>
    internal static class Json
    {
        private static readonly Regex StringOrHugeNumber = new Regex(@"""(?:[^""\\]|\\.)*""|(?<huge>-?[0-9][0-9.]*[eE]\+?[0-9]{3,}|-?[0-9]{19,}[0-9.eE+-]*)|[0-9.]+");

        public static string Encode(IJson value) => Encode(w => WriteObject(w, value));

        public static string Encode(Action<JsonWriter> write)
        {
            using var text = new StringWriter(CultureInfo.InvariantCulture);
            using (var w = new JsonTextWriter(text)) write(w);
            return text.ToString();
        }

        public static T Decode<T>(string text, Func<JsonReader, T> read)
        {
            // By default, a name that looks like a date would be read as one.
            using var r = new JsonTextReader(new StringReader(text)) { DateParseHandling = DateParseHandling.None, MaxDepth = null };
            Advance(r);
            return read(r);
        }

        /// <summary>Gives null for a type that a later server has added.</summary>
        public static IJson? DecodeMessage(string text)
        {
            var type = Decode(text, ReadType);
            try
            {
                return Decode(text, r => Codec.ReadMessage(type, r));
            }
            catch (JsonException)
            {
                // A designer's meta may hold a number that Json.NET cannot. It becomes a string.
                var quoted = StringOrHugeNumber.Replace(text, match => match.Groups["huge"].Success ? $"\"{match.Value}\"" : match.Value);
                return Decode(quoted, r => Codec.ReadMessage(type, r));
            }
        }

        public static string? FirstField(JsonReader r)
        {
            Expect(r, JsonToken.StartObject);
            return NextField(r);
        }

        /// <summary>Moves to the next value that is not null, and gives its name.</summary>
        public static string? NextField(JsonReader r)
        {
            while (Advance(r) != JsonToken.EndObject)
            {
                var name = (string)Expect(r, JsonToken.PropertyName);
                if (Advance(r) != JsonToken.Null) return name;
            }
            return null;
        }

        public static string ReadText(JsonReader r) => (string)Expect(r, JsonToken.String);

        public static bool ReadFlag(JsonReader r) => (bool)Expect(r, JsonToken.Boolean);

        public static long ReadWhole(JsonReader r) => r.Value is long number ? number : throw Unexpected(r, "a whole number");

        public static Amount ReadAmount(JsonReader r) => Amount.TryParse(ReadText(r), out var amount) ? amount : throw Unexpected(r, "an amount");

        public static string ReadRaw(JsonReader r) => Encode(w => Copy(r, w));

        public static List<T> ReadList<T>(JsonReader r, Func<JsonReader, T> read)
        {
            Expect(r, JsonToken.StartArray);
            var all = new List<T>();
            while (Advance(r) != JsonToken.EndArray) all.Add(read(r));
            return all;
        }

        public static Dictionary<string, T> ReadDictionary<T>(JsonReader r, Func<JsonReader, T> read)
        {
            var all = new Dictionary<string, T>();
            for (var name = FirstField(r); name != null; name = NextField(r)) all[name] = read(r);
            return all;
        }

        public static JsonWriter Field(JsonWriter w, string name)
        {
            w.WritePropertyName(name);
            return w;
        }

        public static void WriteText(JsonWriter w, string? value) => w.WriteValue(value);

        public static void WriteFlag(JsonWriter w, bool value) => w.WriteValue(value);

        public static void WriteWhole(JsonWriter w, long value) => w.WriteValue(value);

        public static void WriteAmount(JsonWriter w, Amount value) => w.WriteValue(value.ToString());

        public static void WriteRaw(JsonWriter w, string value) => w.WriteRawValue(value);

        public static void WriteObject(JsonWriter w, IJson value)
        {
            w.WriteStartObject();
            value.WriteFields(w);
            w.WriteEndObject();
        }

        public static void WriteList<T>(JsonWriter w, IEnumerable<T> all, Action<JsonWriter, T> write)
        {
            w.WriteStartArray();
            foreach (var value in all) write(w, value);
            w.WriteEndArray();
        }

        public static void WriteDictionary<T>(JsonWriter w, IReadOnlyDictionary<string, T> all, Action<JsonWriter, T> write)
        {
            w.WriteStartObject();
            foreach (var pair in all) write(Field(w, pair.Key), pair.Value);
            w.WriteEndObject();
        }

        private static void Copy(JsonReader r, JsonWriter w)
        {
            switch (r.TokenType)
            {
                case JsonToken.StartObject:
                case JsonToken.StartArray:
                    var end = r.TokenType == JsonToken.StartObject ? JsonToken.EndObject : JsonToken.EndArray;
                    if (end == JsonToken.EndObject) w.WriteStartObject();
                    else w.WriteStartArray();
                    while (Advance(r) != end) Copy(r, w);
                    w.WriteEnd();
                    break;
                case JsonToken.Float when r.Value is double number && double.IsInfinity(number):
                    throw Unexpected(r, "a number within a float's range");
                default:
                    w.WriteToken(r, false);
                    break;
            }
        }

        private static string ReadType(JsonReader r)
        {
            for (var name = FirstField(r); name != null; name = NextField(r))
            {
                if (name == "type") return ReadText(r);
                r.Skip();
            }
            return "";
        }

        private static JsonToken Advance(JsonReader r) => r.Read() ? r.TokenType : throw Unexpected(r, "more");

        private static object Expect(JsonReader r, JsonToken token) => r.TokenType == token ? r.Value! : throw Unexpected(r, token.ToString());

        private static JsonException Unexpected(JsonReader r, string wanted) => new JsonException($"Expected {wanted} at \"{r.Path}\".");
    }
}
