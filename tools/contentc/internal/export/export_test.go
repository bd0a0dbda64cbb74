package export

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/tools/contentc/internal/export/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const header = "package g\nid: \"g\"\nname: \"<b>G</b>\"\n"

func compiled(files fstest.MapFS) *registry.Game {
	result := compile.Files(files, "")
	return must(result.Game, result.Err())
}

func gameOf(text string) *registry.Game {
	return compiled(fstest.MapFS{"game.cue": {Data: []byte(header + text)}})
}

func siteOf(game *registry.Game, page fs.FS) (Site, []string, error) {
	return New(Options{Game: game, Playable: must(Playable(game)), Saves: "s", Engine: new(engine.Engine), Page: page})
}

func TestFilesLieBesideTheRegistryAndTheIconIsInstalled(t *testing.T) {
	for size, wantsPageIcon := range map[int]bool{32: true, 192: false} {
		var picture bytes.Buffer
		must(0, png.Encode(&picture, image.NewGray(image.Rect(0, 0, size, size))))
		game := compiled(fstest.MapFS{
			"game.cue": {Data: []byte(header + "resources: a: {}\nlook: icon: \"i.png\"")}, "i.png": {Data: picture.Bytes()},
		})
		site, _, err := siteOf(game, nil)
		path, manifest := game.Files()[0].Path(), string(site["tickless/manifest.json"])
		if err != nil || !bytes.Equal(site[path], picture.Bytes()) || bytes.Contains(must(Playable(game)).Encode(), []byte("iVBOR")) {
			t.Errorf("the picture is not in its own file alone: %v", err)
		}
		if !strings.Contains(manifest, "../"+path) || strings.Contains(manifest, "icon.svg") != wantsPageIcon {
			t.Errorf("%d: %s", size, manifest)
		}
		if index := string(site[indexFile]); !strings.Contains(index, path) || strings.Contains(index, "<b>") || !bytes.Contains(site[offlineFile], []byte(path)) {
			t.Errorf("%s", index)
		}
	}
}

func TestTheLauncherComesBeforeAPagesOwnScripts(t *testing.T) {
	for _, page := range []string{
		"|<script src=a.js></script>", "\ufeff<!DOCTYPE html>\r\n<HTML><!-- <head> --><HEAD>\r\n<meta charset=utf-8>|<base href=x/>", "<!doctype html>|Hello", "|",
	} {
		got, warnings := prepareIndex([]byte(strings.Replace(page, "|", "", 1)), "l.js", "m.json")
		want := strings.Replace(page, "|", `<script charset="utf-8" src="l.js"></script><link rel="manifest" href="m.json">`, 1)
		if string(got) != want || warnings != nil {
			t.Errorf("got %q, %v", got, warnings)
		}
	}
	got, warnings := prepareIndex([]byte(`<link rel=manifest href=own.json><script src="/a.js"></script>`), "l.js", "m.json")
	if bytes.Contains(got, []byte("m.json")) || len(warnings) != 1 {
		t.Errorf("got %s, %v", got, warnings)
	}
}

func TestACustomPageIsChecked(t *testing.T) {
	game := gameOf("resources: a: {}")
	site, _, err := siteOf(game, fstest.MapFS{"index.html": {}, "art/a.png": {}, ".env": {}, ".git/config": {}, "node_modules/x.js": {}})
	if paths := strings.Join(site.paths(), " "); err != nil || !strings.HasPrefix(paths, "art/a.png index.html tickless-") || strings.Contains(paths, "page.js") {
		t.Errorf("%s, %v", paths, err)
	}
	for want, page := range map[string]fstest.MapFS{
		"no index.html": {"a.js": {}}, "UTF-16": {"index.html": {Data: []byte("\xff\xfe<\x00")}}, "needs the name": {"index.html": {}, listFile: {}},
	} {
		if _, _, err := siteOf(game, page); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestAFolderKeepsWhatNoExportWrote(t *testing.T) {
	folder := t.TempDir()
	first, _, _ := siteOf(gameOf("resources: a: {}"), nil)
	second, _, _ := siteOf(gameOf("resources: b: {}"), nil)
	must(0, os.WriteFile(filepath.Join(folder, indexFile), []byte("mine"), 0o600))
	if first.WriteFolder(folder) == nil {
		t.Fatal("someone's page was overwritten")
	}
	must(0, os.Rename(filepath.Join(folder, indexFile), filepath.Join(folder, "CNAME")))
	must(0, first.WriteFolder(folder))
	must(0, second.WriteFolder(folder))
	archive := must(second.Zip())
	for tree, others := range map[fs.FS]int{os.DirFS(folder): 1, must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))): 0} {
		files := 0
		must(0, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
			if !entry.IsDir() {
				files++
				if path != "CNAME" && !bytes.Equal(must(fs.ReadFile(tree, path)), second[path]) {
					t.Errorf("%s differs", path)
				}
			}
			return err
		}))
		if files != len(second)+others {
			t.Errorf("%d files, for an export of %d", files, len(second))
		}
	}
}

func TestARecordCarriesRenamesAndFindsLosses(t *testing.T) {
	name := filepath.Join(t.TempDir(), RecordFile)
	var saves string
	export := func(text string) (*registry.Game, string) {
		record, isNew, err := ReadRecord(name)
		if err != nil || !isNew && record.Saves != saves {
			t.Fatalf("the saves' name is lost: %v", err)
		}
		saves = record.Saves
		game := gameOf(text)
		losses := must(record.Follow(game))
		// It is stored as an editor on Windows would leave it.
		must(0, os.WriteFile(name, []byte("\ufeff"+strings.ReplaceAll(string(record.Encode(game)), `,"`, ",\r\n \"")), 0o600))
		return game, strings.Join(losses, "\n")
	}
	export("resources: {a: {}, z: {}}")
	export("resources: {b: {}, z: {}}\nrenames: a: \"b\"\nmigrations: [{name: \"m\", scales: b: 2}]")
	game, losses := export("resources: c: {}\nrenames: b: \"c\"")
	if len(game.Renames) != 2 || game.Renames[0].From != "a" || game.Renames[0].To.ID != "c" {
		t.Errorf("%v", game.Renames)
	}
	if !strings.Contains(losses, "resource z") || !strings.Contains(losses, `migration "m"`) {
		t.Errorf("%s", losses)
	}
	must(0, os.WriteFile(name, []byte("<<<<<<< HEAD"), 0o600))
	if _, _, err := ReadRecord(name); err == nil {
		t.Error("a damaged record was taken for a new one")
	}
}
