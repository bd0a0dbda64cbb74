package main

import (
	"errors"
	"fmt"
	"os"

	"example.com/tickless/internal/design/compile"
)

// folders are the games named in a call.
type folders []string

func (f folders) exist() error {
	for _, folder := range f {
		if info, err := os.Stat(folder); err != nil {
			return err
		} else if !info.IsDir() {
			return fmt.Errorf("%s is a file, but a game is a folder of CUE files; name the folder", folder)
		}
	}
	return nil
}

// visit calls job for every folder, even after one of them is found at fault.
func (f folders) visit(job func(folder string, last bool) error) error {
	if err := f.exist(); err != nil {
		return err
	}
	var fault error
	for i, folder := range f {
		if err := job(folder, i == len(f)-1); errors.Is(err, errContent) {
			fault = err
		} else if err != nil {
			return err
		}
	}
	return fault
}

// each does the job for every game that compiles.
func (f folders) each(w *workbench, job func(folder string, game *compile.Result) error) error {
	return f.visit(func(folder string, _ bool) error {
		game, err := w.compile(folder)
		if err != nil {
			return err
		}
		return job(folder, game)
	})
}
