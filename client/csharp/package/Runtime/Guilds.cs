#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>Guilds. A member is named by their Player. Perks reach the scene by themselves, two seconds after what brings them.</summary>
    public sealed class Guilds
    {
        private const int LongestSearch = 100;

        private readonly Connection _connection;

        internal Guilds(Connection connection) => _connection = connection;

        /// <summary>Asks for the player's guild or, if they have none, for those with a text in their name. It gives null while the server cannot answer.</summary>
        public async Task<GuildHall?> LookAsync(string search = "", CancellationToken cancellation = default)
        {
            var text = search.Substring(0, Math.Min(search.Length, LongestSearch));
            return (await _connection.Ask(id => new GuildMessage { Id = id, Text = text }, cancellation) as HallMessage)?.Hall;
        }

        /// <summary>Pays the price, and leads a new guild that is open to all.</summary>
        public Task<Outcome> FoundAsync(string name) => Send("found", text: name);

        /// <summary>Takes a guild's code or an invitation. With the code of a closed guild, the player applies.</summary>
        public Task<Outcome> JoinAsync(string guild) => Send("join", guild: guild);

        /// <summary>Also withdraws an application.</summary>
        public Task<Outcome> LeaveAsync() => Send("leave");

        /// <summary>Gives a whole amount to one of the guild's resources or goals. A goal takes no more than it needs.</summary>
        public Task<Outcome> DonateAsync(string target, Amount amount) => Send("donate", target, amount);

        /// <summary>Buys the next level of one of the guild's upgrades. With a level, it is refused if another member has bought that one meanwhile.</summary>
        public Task<Outcome> BuyAsync(string upgrade, Amount? level = null) => Send("buy", upgrade, level);

        /// <summary>Lets an applicant in.</summary>
        public Task<Outcome> AcceptAsync(string member) => Send("accept", member: member);

        /// <summary>Removes a member, or turns an applicant down.</summary>
        public Task<Outcome> RemoveAsync(string member) => Send("remove", member: member);

        /// <summary>Makes a member an officer.</summary>
        public Task<Outcome> PromoteAsync(string member) => Send("promote", member: member);

        /// <summary>Makes an officer the leader, and the leader an officer.</summary>
        public Task<Outcome> HandOverAsync(string member) => Send("handOver", member: member);

        /// <summary>Makes an officer a member.</summary>
        public Task<Outcome> DemoteAsync(string member) => Send("demote", member: member);

        /// <summary>Replaces the notice.</summary>
        public Task<Outcome> PostAsync(string text) => Send("post", text: text);

        /// <summary>A closed guild takes applications, and anyone who has its invitation.</summary>
        public Task<Outcome> SetClosedAsync(bool closed) => Send(closed ? "close" : "open");

        /// <summary>Makes a new invitation. The old one stops working.</summary>
        public Task<Outcome> RenewInvitationAsync() => Send("renew");

        private Task<Outcome> Send(string what, string? target = null, Amount? value = null, string? text = null, string? guild = null, string? member = null) =>
            _connection.Submit(new CommandMessage { Op = "guild", Do = what, Target = target, Value = value, Text = text, Guild = guild, Member = member });
    }
}
