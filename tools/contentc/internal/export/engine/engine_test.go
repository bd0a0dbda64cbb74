package engine

import (
	"errors"
	"runtime/debug"
	"testing"
	"testing/fstest"
)

func TestAMissingOrLeftOverEngineNamesTheStep(t *testing.T) {
	info := &debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "new"}}}
	for file, want := range map[string]error{"": ErrMissing, `{"Revision":"old"}`: ErrMissing, `{"Revision":"new"}`: nil, `{}`: nil} {
		files := fstest.MapFS{}
		if file != "" {
			files[File] = &fstest.MapFile{Data: []byte(file)}
		}
		if _, err := read(files, info); !errors.Is(err, want) {
			t.Errorf("%q: %v", file, err)
		}
	}
}
