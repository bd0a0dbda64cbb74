#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Tickless
{
    /// <summary>
    /// Raises events and completes tasks inside Client.Update, once the client's state is whole.
    /// It uses no timer and no thread, which some platforms lack.
    /// </summary>
    /// <remarks>
    /// The client's own async methods stay on that thread as long as they await each task only once, and
    /// never with ConfigureAwait(false): .NET would send either continuation to the thread pool.
    /// </remarks>
    internal sealed class Loop
    {
        private readonly Queue<Action> _due = new Queue<Action>();
        private readonly List<Waiter> _waiters = new List<Waiter>();

        public bool Closed { get; private set; }

        public void Post(Action action) => _due.Enqueue(action);

        /// <summary>Completes in the first frame in which a test holds, and fails if the test does or the client is closed.</summary>
        public Task When(Func<bool> holds, CancellationToken cancellation = default)
        {
            var waiter = new Waiter(holds, cancellation);
            if (Ending(waiter) is { } end) end();
            else _waiters.Add(waiter);
            return waiter.Source.Task;
        }

        /// <summary>If a listener throws, the rest waits for the next run.</summary>
        public void Run()
        {
            for (var i = 0; i < _waiters.Count; i++)
            {
                if (!(Ending(_waiters[i]) is { } end)) continue;
                _waiters.RemoveAt(i);
                i--;
                Post(end);
            }
            while (_due.Count > 0) _due.Dequeue()();
        }

        public void Close()
        {
            Closed = true;
            Run();
        }

        /// <summary>Gives what ends a wait, or null while it goes on.</summary>
        private Action? Ending(Waiter waiter)
        {
            try
            {
                if (waiter.Cancellation.IsCancellationRequested) return waiter.Cancel;
                if (waiter.Holds()) return waiter.Complete;
                return Closed ? waiter.Failure(TicklessException.Closed()) : null;
            }
            catch (Exception error)
            {
                return waiter.Failure(error);
            }
        }

        private sealed class Waiter
        {
            public Waiter(Func<bool> holds, CancellationToken cancellation) => (Holds, Cancellation) = (holds, cancellation);

            public Func<bool> Holds { get; }
            public CancellationToken Cancellation { get; }
            public TaskCompletionSource<bool> Source { get; } = new TaskCompletionSource<bool>();

            public void Complete() => Source.TrySetResult(true);
            public void Cancel() => Source.TrySetCanceled(Cancellation);
            public Action Failure(Exception error) => () => Source.TrySetException(error);
        }
    }
}
