package main

import "errors"

type simCommand struct {
	Folder string `arg:"" name:"dir" help:"The game's folder."`
}

func (simCommand) Run(*workbench) error { return errors.New("sim is not built yet") }
