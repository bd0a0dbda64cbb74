#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>Who plays on this device: the token, the guest that a first start creates, and the guests that were set aside.</summary>
    internal sealed class Session
    {
        private readonly IStorage _storage;
        private readonly string _key;
        private readonly Routes _routes;
        private readonly Loop _loop;
        private Logins _logins = new Logins();
        /// <summary>Why the stored logins are not known. No guest is made meanwhile.</summary>
        private TicklessException? _unread;
        /// <summary>The text that was last read well or written.</summary>
        private string? _known;
        /// <summary>The token that the server does not know. Its player's id may be one of another database.</summary>
        private string? _refused;
        private bool _creatingGuest;

        public Session(IStorage storage, string name, string? token, Routes routes, Loop loop)
        {
            (_storage, _key, _routes, _loop) = (storage, name + "-logins", routes, loop);
            Borrowed = token != null;
            if (token != null) _logins.Current = new Login(token);
            Reload();
        }

        public Login? Login => _logins.Current;

        public string? Token => Login?.Token;

        /// <summary>Says that the token is the caller's, who decides when it changes. Storage is then left alone.</summary>
        public bool Borrowed { get; private set; }

        /// <summary>False while a change could not be stored.</summary>
        public bool Durable { get; private set; } = true;

        /// <summary>Stands for the player until the server has named them, without giving the token away.</summary>
        public string Alias => Borrowed ? $"token {Token.Aggregate(0L, (hash, letter) => (hash * 131 + letter) % (1L << 44))}" : "this device's";

        public string? DeviceKey => Borrowed ? null : _logins.DeviceKey;

        /// <summary>The guests that were set aside, oldest first.</summary>
        public Login[] Kept => ByAge(_logins.Kept.Where(guest => guest.Token != Token && (guest.Player != Login?.Player || Token == _refused)));

        /// <summary>Tries again to store a change that could not be.</summary>
        public void StoreAgain()
        {
            if (!Durable) Store();
        }

        /// <summary>Catches up with other clients that share the storage, unless that would lose a change.</summary>
        public void Reload()
        {
            StoreAgain();
            if (Borrowed || !Durable) return;
            try
            {
                var text = _storage.Read(_key);
                if (text != null) _logins = Json.Decode(text, Logins.Read);
                (_unread, _known) = (null, text);
            }
            catch (JsonException error)
            {
                _unread = new TicklessException("login_damaged", $"What is stored under \"{_key}\" is damaged: {error.Message}", false, error);
            }
            catch (Exception error)
            {
                _unread = new TicklessException("storage", $"The storage cannot be read: {error.Message}", true, error);
            }
        }

        /// <summary>Gives the login, which is a new guest's if the device has none.</summary>
        public async Task<Login> Ensure()
        {
            while (_creatingGuest) await _loop.When(() => !_creatingGuest);
            if (Login != null) return Login;
            if (_unread != null) throw _unread;
            _creatingGuest = true;
            try
            {
                var guest = await _routes.Call("POST", "guests", null, null, Codec.ReadGuestReply);
                if (guest.Token.Length == 0) throw TicklessException.Unreachable("That address is not a Tickless server's.");
                // Another client may have been faster.
                Change(() => _logins.Current ??= new Login(guest.Token, guest.Player));
                return Login!;
            }
            catch (TicklessException error) when (!error.Retryable && !_loop.Closed)
            {
                throw TicklessException.Unreachable(error.Message, error);
            }
            finally
            {
                _creatingGuest = false;
            }
        }

        /// <summary>Plays from this login. A guest who had it is set aside.</summary>
        public void Take(Login login) => Change(() => Replace(login));

        /// <summary>Does what is due once the server has accepted the token.</summary>
        public async Task Accepted()
        {
            _refused = null;
            await Revive();
        }

        /// <summary>
        /// Takes note that the server does not know a token. If that is a guest's, and the server knows another
        /// guest of this device, that one plays again: the first was made while the wrong database served.
        /// </summary>
        public async Task ReplaceRefused(string token)
        {
            _refused = token;
            var guest = (await Revive()).LastOrDefault();
            if (guest != null && Token == token && Login!.IsGuest) Take(guest);
        }

        /// <summary>Goes over to a rotated token, if it can be stored: its first use ends the one that is.</summary>
        public void Rotate(string old, string token, long date)
        {
            Reload();
            if (!(Login is { } login) || login.Token != old || !Durable) return;
            _logins.Current = new Login(token, login.Player, login.Name, login.IsGuest ? null : (long?)date);
            Store();
            if (!Durable) (_logins.Current, Durable) = (login, true);
        }

        /// <summary>Forgets a token that the server has ended, and goes back to the newest guest that was set aside.</summary>
        public void Leave(string token) => Forget(token, () =>
        {
            var guest = Kept.LastOrDefault();
            _logins.Current = null;
            if (guest != null) Replace(guest);
        });

        /// <summary>Stops using a token, but keeps a copy.</summary>
        public void Retire(string? token) => Forget(token, () =>
        {
            if (Login != null) _logins.Retired.Add(Login);
            _logins.Current = null;
        });

        /// <summary>Leaves the device's logins alone if they have moved on from the token.</summary>
        private void Forget(string? token, Action forget)
        {
            if (Borrowed && Token != token) return;
            if (Borrowed) (_logins, Borrowed) = (new Logins(), false);
            Reload();
            if (Token == token) Change(forget);
        }

        private void Replace(Login next)
        {
            if (!Borrowed && Login is { IsGuest: true } guest && guest.Token != next.Token)
            {
                if (guest.Token == _refused) _logins.Retired.Add(guest);
                else if (guest.Player != next.Player) _logins.Keep(guest);
            }
            _logins.Kept.RemoveAll(kept => kept.Token == next.Token);
            _logins.Current = next;
        }

        /// <summary>Moves the retired guests that the server knows to those that are kept, and gives them, oldest first.</summary>
        private async Task<Login[]> Revive()
        {
            var guests = new List<Login>();
            foreach (var token in _logins.Retired.Select(login => login.Token).Distinct().ToArray())
            {
                if (!(await OwnerOf(token) is { } owner)) continue;
                if (owner.Guest) guests.Add(new Login(token, owner.Player));
                Change(() =>
                {
                    _logins.Retired.RemoveAll(login => login.Token == token);
                    // An account has other ways in, and its token must not linger on a device that showed it as signed out.
                    if (owner.Guest) _logins.Keep(new Login(token, owner.Player));
                });
            }
            return ByAge(guests);
        }

        /// <summary>Gives null if the answer is no, and fails if there is none, since an outage must not start a new game.</summary>
        private async Task<Profile?> OwnerOf(string token)
        {
            try
            {
                return await _routes.Call("GET", "account", token, null, Codec.ReadProfile);
            }
            catch (TicklessException error) when (error.Code is "unauthorized" or "banned")
            {
                return null;
            }
        }

        private void Change(Action change)
        {
            Reload();
            change();
            Store();
        }

        private void Store()
        {
            if (Borrowed) return;
            try
            {
                // A text that this client does not know may hold a guest, whose token is the only key to their save.
                if (_storage.Read(_key) is { } old && old != _known) _storage.Write($"{_key}-unread-{Chance.Hex(8)}", old, true);
                var text = Json.Encode(_logins);
                _storage.Write(_key, text, true);
                (_unread, _known) = (null, text);
                Durable = true;
            }
            catch (Exception)
            {
                Durable = false;
            }
        }

        private static Login[] ByAge(IEnumerable<Login> guests) => guests.OrderBy(guest => guest.Player?.Length).ThenBy(guest => guest.Player, StringComparer.Ordinal).ToArray();
    }
}
