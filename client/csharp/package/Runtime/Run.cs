#nullable enable
using System.Collections.Generic;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Tickless.Wire;

namespace Tickless
{
    /// <summary>A command that has no answer yet, or a run of equal clicks.</summary>
    internal sealed class Run : IJson
    {
        public Run(CommandMessage command) => Command = command;

        public CommandMessage Command { get; private set; }

        public long Times { get; set; }

        /// <summary>The id under which the first <see cref="SentSize"/> of them were sent. It is stored before they are.</summary>
        public string? SentId { get; set; }

        public long SentSize { get; set; }

        /// <summary>The largest batch still worth trying, after a larger one was refused.</summary>
        public long? Most { get; set; }

        /// <summary>One for each time, unless an earlier client gave the command.</summary>
        public Queue<TaskCompletionSource<Outcome>> Waiters { get; } = new Queue<TaskCompletionSource<Outcome>>();

        /// <summary>Says that a further click can still join it.</summary>
        public bool Growing => SentId == null && Most == null && Command.IsClick;

        public static Run Read(JsonReader r)
        {
            var run = new Run(new CommandMessage());
            for (var name = Json.FirstField(r); name != null; name = Json.NextField(r))
            {
                switch (name)
                {
                    case "command": run.Command = Codec.ReadCommandMessage(r); break;
                    case "times": run.Times = Json.ReadWhole(r); break;
                    case "sentId": run.SentId = Json.ReadText(r); break;
                    case "sentSize": run.SentSize = Json.ReadWhole(r); break;
                    case "most": run.Most = Json.ReadWhole(r); break;
                    default: r.Skip(); break;
                }
            }
            var sent = run.SentId == null || run.SentId.Length > 0 && run.SentSize >= 1 && run.SentSize <= run.Times;
            var whole = run.Command.Op.Length > 0 && run.Command.Mistake() == null && run.Times >= 1 && !(run.Most < 1) && sent;
            return whole ? run : throw new JsonException("A waiting command is damaged.");
        }

        public void WriteFields(JsonWriter w)
        {
            Json.WriteObject(Json.Field(w, "command"), Command);
            Json.WriteWhole(Json.Field(w, "times"), Times);
            Json.WriteText(Json.Field(w, "sentId"), SentId);
            Json.WriteWhole(Json.Field(w, "sentSize"), SentSize);
            if (Most is { } most) Json.WriteWhole(Json.Field(w, "most"), most);
        }
    }
}
