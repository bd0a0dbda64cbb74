#nullable enable
using System.Collections.Generic;
using Newtonsoft.Json;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>A token, with what is known of its owner.</summary>
    internal sealed class Login : IJson
    {
        public Login(string token, string? player = null, string? name = null, long? since = null) => (Token, Player, Name, Since) = (token, player, name, since);

        public string Token { get; private set; }
        public string? Player { get; private set; }
        public string? Name { get; private set; }

        /// <summary>When the token was issued, if it is an account's.</summary>
        public long? Since { get; private set; }

        public bool IsGuest => Since == null;

        public static Login Read(JsonReader r)
        {
            var login = new Login("");
            for (var name = Json.FirstField(r); name != null; name = Json.NextField(r))
            {
                switch (name)
                {
                    case "token": login.Token = Json.ReadText(r); break;
                    case "player": login.Player = Json.ReadText(r); break;
                    case "name": login.Name = Json.ReadText(r); break;
                    case "since": login.Since = Json.ReadWhole(r); break;
                    default: r.Skip(); break;
                }
            }
            return login.Token.Length > 0 ? login : throw new JsonException("A login has no token.");
        }

        public void WriteFields(JsonWriter w)
        {
            Json.WriteText(Json.Field(w, "token"), Token);
            Json.WriteText(Json.Field(w, "player"), Player);
            Json.WriteText(Json.Field(w, "name"), Name);
            if (Since is { } since) Json.WriteWhole(Json.Field(w, "since"), since);
        }
    }

    /// <summary>All the logins of a device. They are stored as one value, so that no change is ever half made.</summary>
    internal sealed class Logins : IJson
    {
        public Login? Current { get; set; }

        /// <summary>The guests that were set aside.</summary>
        public List<Login> Kept { get; private set; } = new List<Login>();

        /// <summary>The tokens that were given up. The server may have been pointed at the wrong database.</summary>
        public List<Login> Retired { get; private set; } = new List<Login>();

        /// <summary>The secret by which an account knows this device, also after it has signed out.</summary>
        public string DeviceKey { get; private set; } = Chance.Hex(32);

        public static Logins Read(JsonReader r)
        {
            var logins = new Logins();
            for (var name = Json.FirstField(r); name != null; name = Json.NextField(r))
            {
                switch (name)
                {
                    case "current": logins.Current = Login.Read(r); break;
                    case "kept": logins.Kept = Json.ReadList(r, Login.Read); break;
                    case "retired": logins.Retired = Json.ReadList(r, Login.Read); break;
                    case "deviceKey": logins.DeviceKey = Json.ReadText(r); break;
                    default: r.Skip(); break;
                }
            }
            return logins;
        }

        /// <summary>Two databases give out the same ids, so a guest who was kept under this one is retired, and not overwritten.</summary>
        public void Keep(Login guest)
        {
            Retired.AddRange(Kept.FindAll(other => other.Player == guest.Player && other.Token != guest.Token));
            Kept.RemoveAll(other => other.Player == guest.Player);
            Kept.Add(guest);
        }

        public void WriteFields(JsonWriter w)
        {
            if (Current != null) Json.WriteObject(Json.Field(w, "current"), Current);
            Json.WriteList(Json.Field(w, "kept"), Kept, Json.WriteObject);
            Json.WriteList(Json.Field(w, "retired"), Retired, Json.WriteObject);
            Json.WriteText(Json.Field(w, "deviceKey"), DeviceKey);
        }
    }
}
