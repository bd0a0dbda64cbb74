#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Tickless
{
    /// <summary>
    /// Keeps the token and the commands that have no answer yet. Keys are fit for file names.
    /// A call that fails throws, and the client then goes on in memory.
    /// </summary>
    public interface IStorage
    {
        /// <summary>The keys that have a value.</summary>
        IEnumerable<string> Keys();

        /// <summary>Gives null only if there is no such value. If it cannot tell, it must throw, or the player would start a new game.</summary>
        string? Read(string key);

        /// <summary>Replaces a value, all at once, so that it outlives a killed program. With <paramref name="flush"/> it should also outlive a power cut.</summary>
        void Write(string key, string value, bool flush);

        /// <summary>Removes a value, if there is one.</summary>
        void Remove(string key);

        /// <summary>Holds a key against all who share the storage, until the result is disposed or the program ends. It gives null if the key is held.</summary>
        IDisposable? TryLock(string key);
    }

    /// <summary>A file for each value, in a folder that only this user should be able to read.</summary>
    public sealed class FileStorage : IStorage
    {
        private const string Extension = ".json";
        private readonly string _folder;

        /// <param name="folder">It is created at the first write.</param>
        public FileStorage(string folder) => _folder = Path.GetFullPath(folder);

        /// <inheritdoc/>
        public IEnumerable<string> Keys() =>
            Directory.Exists(_folder) ? Directory.GetFiles(_folder, "*" + Extension).Select(Path.GetFileNameWithoutExtension) : Enumerable.Empty<string>();

        /// <inheritdoc/>
        public string? Read(string key)
        {
            try
            {
                return File.ReadAllText(PathOf(key, Extension));
            }
            catch (IOException error) when (error is FileNotFoundException || error is DirectoryNotFoundException)
            {
                return null;
            }
        }

        /// <inheritdoc/>
        public void Write(string key, string value, bool flush)
        {
            Directory.CreateDirectory(_folder);
            string path = PathOf(key, Extension), draft = PathOf(key, ".draft");
            using (var file = new FileStream(draft, FileMode.Create, FileAccess.Write, FileShare.None))
            {
                file.Write(Encoding.UTF8.GetBytes(value));
                file.Flush(flush);
            }
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        /// <inheritdoc/>
        public void Remove(string key) => File.Delete(PathOf(key, Extension));

        /// <inheritdoc/>
        public IDisposable? TryLock(string key)
        {
            Directory.CreateDirectory(_folder);
            FileStream? file = null;
            try
            {
                file = new FileStream(PathOf(key, ".lock"), FileMode.OpenOrCreate, FileAccess.ReadWrite, FileShare.None);
                // Mono on Unix enforces FileShare only within one program.
                file.Lock(0, 1);
                return file;
            }
            catch (PlatformNotSupportedException)
            {
                return file; // This is .NET on an Apple system, where FileShare is enough.
            }
            catch (IOException) when (File.Exists(PathOf(key, ".lock")))
            {
                file?.Dispose();
                return null;
            }
        }

        private string PathOf(string key, string extension) => Path.Combine(_folder, key + extension);
    }

    /// <summary>Storage that lasts as long as the object. A guest is lost with it.</summary>
    public sealed class MemoryStorage : IStorage
    {
        private readonly Dictionary<string, string> _values = new Dictionary<string, string>();
        private readonly HashSet<string> _held = new HashSet<string>();

        /// <inheritdoc/>
        public IEnumerable<string> Keys() => _values.Keys.ToArray();

        /// <inheritdoc/>
        public string? Read(string key) => _values.TryGetValue(key, out var value) ? value : null;

        /// <inheritdoc/>
        public void Write(string key, string value, bool flush) => _values[key] = value;

        /// <inheritdoc/>
        public void Remove(string key) => _values.Remove(key);

        /// <inheritdoc/>
        public IDisposable? TryLock(string key) => _held.Add(key) ? new Hold(() => _held.Remove(key)) : null;

        private sealed class Hold : IDisposable
        {
            private Action? _release;

            public Hold(Action release) => _release = release;

            public void Dispose()
            {
                _release?.Invoke();
                _release = null;
            }
        }
    }
}
