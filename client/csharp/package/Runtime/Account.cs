#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>
    /// Signing in and out, sessions, and the player's own data. A call that fails throws a <see cref="TicklessException"/>.
    /// One that is cancelled may still have been carried out. Where a call takes a password or a JWT as proof, either will do.
    /// </summary>
    public sealed class Account
    {
        private const int Hour = 3_600_000;
        private const int RotateAfter = 24 * Hour;
        private const int ExportPatience = 120_000;

        private readonly Connection _connection;
        private readonly Session _session;
        private readonly Routes _routes;
        private double _rotatedAt = double.NegativeInfinity;

        internal Account(Connection connection, Routes routes) => (_connection, _session, _routes) = (connection, connection.Session, routes);

        /// <summary>The player ids of the guests that this device has set aside, oldest first.</summary>
        public IReadOnlyList<string> KeptGuests => _session.Kept.Select(guest => guest.Player ?? "").ToArray();

        /// <summary>The account, with its sessions.</summary>
        public async Task<Profile> ProfileAsync(CancellationToken cancellation = default)
        {
            var token = await Token();
            var profile = await _routes.Call("GET", "account", token, null, Codec.ReadProfile, cancellation);
            // The answer to a registration may have been lost.
            if (!profile.Guest && profile.Name != _session.Login?.Name) Enter(new Admission { Player = profile.Player, Name = profile.Name }, token);
            return profile;
        }

        /// <summary>Gives this player a name and a password, and returns their recovery codes. Progress stays. An account that is linked needs its JWT.</summary>
        public Task<IReadOnlyList<string>> RegisterAsync(string name, string password, string? jwt = null, CancellationToken cancellation = default) =>
            Change("account", () => new Credentials { Name = name, Password = password, Jwt = jwt, DeviceKey = _session.DeviceKey }, cancellation);

        /// <summary>Changes the name, for signing in and for other players. The old one is free at once.</summary>
        public Task RenameAsync(string name, string? password = null, string? jwt = null, CancellationToken cancellation = default) =>
            Change("account/name", () => new Credentials { Name = name, Password = password, Jwt = jwt }, cancellation);

        /// <summary>Plays as an account from now on. This device's guest is kept: see <see cref="KeptGuests"/>.</summary>
        public Task SignInAsync(string name, string password, CancellationToken cancellation = default) =>
            Switch("sessions", new Credentials { Name = name, Password = password, DeviceKey = _session.DeviceKey }, cancellation);

        /// <summary>Signs in with a provider's JWT. If that identity is new to the game, this device's guest becomes its account.</summary>
        public async Task SignInWithProviderAsync(string jwt, CancellationToken cancellation = default)
        {
            // A guest is passed over only for an identity that has a player. After any other failure, signing in
            // could give the identity a new, empty one.
            var profile = ProfileAsync(cancellation);
            var guest = await Succeeds(profile, unless: "unauthorized") && (await profile).Guest;
            if (guest && await Succeeds(LinkAsync(jwt, null, cancellation), unless: "taken")) return;
            await Switch("sessions", new Credentials { Jwt = jwt, DeviceKey = _session.DeviceKey }, cancellation);
        }

        /// <summary>Lets the identity in the JWT sign in to this account. If it has a password, that is needed too.</summary>
        public Task LinkAsync(string jwt, string? password = null, CancellationToken cancellation = default) =>
            Change("account/link", () => new Proof { Password = password, Jwt = jwt }, cancellation);

        /// <summary>Leaves the password as the only way in, and signs out every other device.</summary>
        public Task UnlinkAsync(string? password = null, string? jwt = null, CancellationToken cancellation = default) =>
            Change("account/unlink", () => new Proof { Password = password, Jwt = jwt }, cancellation);

        /// <summary>Sets a new password with a recovery code, ends all of the account's sessions, and signs in.</summary>
        public Task RecoverAsync(string name, string code, string newPassword, CancellationToken cancellation = default) =>
            Switch("recoveries", new Recovery { Name = name, Code = code, NewPassword = newPassword, DeviceKey = _session.DeviceKey }, cancellation);

        /// <summary>Signs out every other device, and returns new recovery codes.</summary>
        public Task<IReadOnlyList<string>> ChangePasswordAsync(string newPassword, string? password = null, string? jwt = null, CancellationToken cancellation = default) =>
            Change("account/password", () => new PasswordChange { NewPassword = newPassword, Password = password, Jwt = jwt, DeviceKey = _session.DeviceKey }, cancellation);

        /// <summary>Replaces the recovery codes.</summary>
        public Task<IReadOnlyList<string>> NewRecoveryCodesAsync(string? password = null, string? jwt = null, CancellationToken cancellation = default) =>
            Change("account/codes", () => new Proof { Password = password, Jwt = jwt }, cancellation);

        /// <summary>Ends the session with that id, or with "others" all but this one.</summary>
        public async Task RevokeAsync(string id, CancellationToken cancellation = default) =>
            await Call("DELETE", "sessions/" + Uri.EscapeDataString(id), await Token(), null, cancellation);

        /// <summary>Ends this session. The device goes back to its guest, or makes one.</summary>
        public async Task SignOutAsync(CancellationToken cancellation = default)
        {
            var token = await Token();
            using var change = _connection.ChangingLogin();
            await End(token, cancellation);
            _session.Leave(token);
        }

        /// <summary>All that the server keeps about the player, as JSON.</summary>
        public async Task<string> ExportAsync(CancellationToken cancellation = default) =>
            await _routes.Call("GET", "account/export", await Token(), null, ExportPatience, cancellation);

        /// <summary>Removes the player from the server for good. Call it only at their wish. A guest needs no proof.</summary>
        public async Task EraseAsync(string? password = null, string? jwt = null, CancellationToken cancellation = default)
        {
            var token = await Token();
            using var change = _connection.ChangingLogin();
            await Call("POST", "account/erase", token, new Proof { Password = password, Jwt = jwt }, cancellation);
            _session.Leave(token);
        }

        /// <summary>Goes back to a guest that was set aside. An account is signed out.</summary>
        public async Task ResumeGuestAsync(string player, CancellationToken cancellation = default)
        {
            var guest = Array.Find(_session.Kept, login => login.Player == player) ?? throw new TicklessException("not_found", "That guest is not here.");
            using var change = _connection.ChangingLogin();
            if (_session.Login is { IsGuest: false } old) await End(old.Token, cancellation);
            _session.Take(guest);
        }

        /// <summary>Replaces the token. The old one works until the new one is first used, so a lost answer does no harm.</summary>
        public async Task RotateAsync(CancellationToken cancellation = default)
        {
            var old = await Token();
            var admission = await Call("POST", "sessions/rotate", old, new Rotation { DeviceKey = _session.DeviceKey }, cancellation);
            _session.Rotate(old, admission.Token ?? old, _connection.Clock.Date);
        }

        /// <summary>Rotates an account's token once a day. A guest's stays, since a restored backup would not know a newer one.</summary>
        internal void RotateIfDue()
        {
            var clock = _connection.Clock;
            if (!(_session.Login?.Since is { } since) || _session.Borrowed || Math.Abs(clock.Date - since) < RotateAfter || clock.Elapsed - _rotatedAt < Hour) return;
            _rotatedAt = clock.Elapsed;
            // If it fails, the old token still works, and this is tried again.
            _ = Succeeds(RotateAsync());
        }

        /// <summary>Catches the error with that code, or without a code any of the client's.</summary>
        internal static async Task<bool> Succeeds(Task call, string? unless = null)
        {
            try
            {
                await call;
                return true;
            }
            catch (TicklessException error) when (unless == null || error.Code == unless)
            {
                return false;
            }
        }

        /// <summary>The token of the player in view.</summary>
        private async Task<string> Token()
        {
            _session.Reload();
            if (!_connection.Outdated) return (await _session.Ensure()).Token;
            _connection.FollowLogin();
            throw new TicklessException("other_player", "This device now plays as someone else, so nothing was done.");
        }

        /// <summary>The body is made once there is a login, since the device's key is stored with that.</summary>
        private async Task<IReadOnlyList<string>> Change(string path, Func<IJson> body, CancellationToken cancellation)
        {
            var token = await Token();
            using var change = _connection.ChangingLogin();
            var admission = await Call("POST", path, token, body(), cancellation);
            Enter(admission, token);
            return admission.RecoveryCodes;
        }

        private async Task Switch(string path, IJson body, CancellationToken cancellation)
        {
            var old = _session.Login;
            using (_connection.ChangingLogin()) Enter(await Call("POST", path, null, body, cancellation), null);
            // If this fails, nobody holds that token, and it expires.
            if (old is { IsGuest: false } && !_session.Borrowed) await Succeeds(End(old.Token, CancellationToken.None));
        }

        /// <summary>Stores what an answer says. One without a token is about the token that asked.</summary>
        private void Enter(Admission admission, string? asked)
        {
            using var change = _connection.ChangingLogin();
            _session.Reload();
            var token = admission.Token ?? (_session.Token == asked ? asked : null);
            if (token != null) _session.Take(new Login(token, admission.Player, admission.Name, _connection.Clock.Date));
        }

        private Task<bool> End(string token, CancellationToken cancellation) => Succeeds(Call("DELETE", "sessions/current", token, null, cancellation), unless: "unauthorized");

        private Task<Admission> Call(string method, string path, string? token, IJson? body, CancellationToken cancellation) =>
            _routes.Call(method, path, token, body, Codec.ReadAdmission, cancellation);
    }
}
