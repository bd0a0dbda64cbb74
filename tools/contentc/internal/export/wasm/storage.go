//go:build js && wasm

package main

import (
	"errors"
	"syscall/js"

	"example.com/tickless/internal/net/standalone"
)

// storage is a standalone.Storage on a Database of database.ts.
type storage struct{ database js.Value }

func (s storage) Read(names ...string) (standalone.Rows, error) {
	wanted := make([]any, len(names))
	for i, name := range names {
		wanted[i] = name
	}
	found, err := await(s.database.Call("read", wanted))
	if err != nil {
		return nil, err
	}
	rows := standalone.Rows{}
	for i := range found.Length() {
		name, value := found.Index(i).Index(0), found.Index(i).Index(1)
		data := make([]byte, value.Length())
		js.CopyBytesToGo(data, value)
		rows[name.String()] = data
	}
	return rows, nil
}

func (s storage) Write(change standalone.Change) (bool, error) {
	var rows []any
	for name, data := range change.Rows {
		rows = append(rows, []any{name, toArray(data)})
	}
	written, err := await(s.database.Call("write", map[string]any{
		"head": standalone.HeadRow, "expected": toArray(change.Expected), "rows": rows, "replace": change.Replace, "durable": change.Durable,
	}))
	return err == nil && written.Bool(), err
}

func toArray(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// await blocks this goroutine until a promise settles.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}
