#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Tickless.Wire;

namespace Tickless
{
    // What each of the server's messages changes.
    internal sealed partial class Connection
    {
        /// <summary>How long it waits when the server could not tell the letters.</summary>
        private const int AskAgain = 1000;

        /// <summary>The Inbox of the last update, and when to ask for its letters if that is still to do.</summary>
        private long? _inbox;
        private double? _readInboxAt;

        public string? Player { get; private set; }
        public long Revision { get; private set; }
        public double CaughtUp { get; private set; }
        public Away? Away { get; private set; }
        public IReadOnlyList<Letter> Letters { get; private set; } = Array.Empty<Letter>();

        void ILinkOwner.Received(IJson message)
        {
            _changed = true;
            switch (message)
            {
                case ProgressMessage progress:
                    CaughtUp = (double)progress.Done / Math.Max(progress.Total, 1);
                    SetStatus(Status.CatchingUp);
                    break;
                case WelcomeMessage welcome: Welcomed(welcome); break;
                case UpdateMessage update: Updated(update); break;
                case TableMessage table:
                    Clock.Observe(table.Now);
                    Tables.Take(table);
                    break;
                case DetailsMessage details: Resolve(details.Id, message); break;
                case RanksMessage ranks: Resolve(ranks.Id, message); break;
                case TablesMessage tables: Resolve(tables.Id, message); break;
                case LettersMessage letters: Resolve(letters.Id, message); break;
                case HallMessage hall: Resolve(hall.Id, message); break;
                case AckMessage ack:
                    // A warp that changes nothing in view ends with no update.
                    if (Status == Status.CatchingUp) SetStatus(Status.Online);
                    _courier.Accepted(ack);
                    break;
                case ErrorMessage error: Failed(error); break;
            }
        }

        private void Welcomed(WelcomeMessage welcome)
        {
            if (welcome.Player != Player) ForgetPlayer();
            (Player, Away) = (welcome.Player, welcome.Away ?? Away);
            (_inbox, _readInboxAt) = (null, null);
            Clock.Set(welcome.Now);
            Tables.Clear();
            Outbox.Assign(welcome.Player, OtherPlayer);
            Outbox.Adopt();
            // If it fails, the next connection tries again.
            _ = Account.Succeeds(Session.Accepted());
        }

        private void Updated(UpdateMessage update)
        {
            Clock.Observe(update.Now);
            Scene.Apply(update.View);
            Revision = update.Revision;
            SetStatus(Status.Online);
            if (update.View.Blows is { } blows) Loop.Post(() => _client.RaiseStruck(blows));
            foreach (var drawn in update.View.Drawn) Loop.Post(() => _client.RaiseDrew(drawn.Key, drawn.Value));
            if (_inbox == (update.Inbox ?? 0)) return;
            _inbox = update.Inbox ?? 0;
            if (_inbox == 0) Letters = Array.Empty<Letter>();
            else _readInboxAt = Clock.Elapsed;
        }

        private void ReadInboxIfDue()
        {
            if (Clock.Elapsed >= _readInboxAt) _ = ReadInbox();
        }

        private async Task ReadInbox()
        {
            _readInboxAt = null;
            var answer = await Ask(id => new InboxMessage { Id = id }, CancellationToken.None);
            if (answer is LettersMessage letters) (Letters, _changed) = (letters.Letters, true);
            else if (answer != null) _readInboxAt = Clock.Elapsed + AskAgain;
        }

        private void Resolve(string id, IJson answer)
        {
            if (!_answers.TryGetValue(id, out var earlier) || earlier != null) return;
            _answers[id] = answer;
            _unanswered--;
        }

        private void Failed(ErrorMessage error)
        {
            if (error.Code is "unauthorized" or "banned" or "save_damaged")
            {
                Refused(new TicklessException(error.Code, error.Message));
            }
            else if (error.Id == null)
            {
                _link.Fail(TicklessException.Unreachable(error.Message));
            }
            else
            {
                Resolve(error.Id, error);
                _courier.Failed(error);
            }
        }

        private void Refused(TicklessException problem)
        {
            _link.HangUp();
            Session.Reload();
            _cutOff = _changes > 0;
            if (_cutOff) Disconnected(Status.Connecting);
            // Another client may have stored a newer token meanwhile.
            else if (_greeted == null || Session.Token != _greeted.Token) Reconnect();
            else if (problem.Code == "unauthorized") _ = TokenRefused(_greeted, problem);
            else Disconnected(Status.Refused, problem);
        }

        /// <summary>Tells the player only if the device has no other guest whom the server knows.</summary>
        private async Task TokenRefused(Login greeted, TicklessException problem)
        {
            Disconnected(Status.Connecting);
            var attempt = _link.Attempt;
            var searched = await Account.Succeeds(Session.ReplaceRefused(greeted.Token));
            var replaced = Session.Token != greeted.Token;
            // A guest's commands are not for the one who takes over, who may have the same id in another database.
            if (replaced && greeted.IsGuest && _greeted == greeted) Outbox.Discard(Session.Alias, OtherPlayer);
            if (attempt != _link.Attempt) return;
            if (replaced) Reconnect();
            else _link.Fail(searched ? problem : TicklessException.Unreachable());
        }

        private void ForgetPlayer()
        {
            (Player, Revision, Away, Letters) = (null, 0, null, Array.Empty<Letter>());
            Scene.Clear();
            Tables.Clear();
        }
    }
}
