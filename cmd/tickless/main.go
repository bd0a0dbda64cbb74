// Command tickless serves a game, and is the operator's tool for it.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"reflect"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/tickless/internal/version"
)

type commands struct {
	database
	version.Flag

	Serve  serveCommand  `cmd:"" default:"withargs" help:"Serve a game. This is the default."`
	Status statusCommand `cmd:"" help:"Show the game, its content and its servers."`
	Stats  statsCommands `cmd:"" group:"Statistics:"`

	Content struct {
		List     listContentCommand `cmd:"" help:"List every version that has served."`
		Diff     diffCommand        `cmd:"" help:"Show how a registry differs from the one that serves."`
		Try      tryCommand         `cmd:"" help:"Report what the stored players would lose under a registry. Changes nothing."`
		Push     pushCommand        `cmd:"" help:"Make a registry take over, now or at a set time."`
		Plans    plansCommand       `cmd:"" help:"List the pushes that are planned."`
		Cancel   cancelCommand      `cmd:"" help:"Cancel a planned push."`
		Revert   revertCommand      `cmd:"" help:"Go back to the registry of an earlier version."`
		Stranded strandedCommand    `cmd:"" help:"List the players whom a migration keeps from the newest version."`
	} `cmd:"" group:"Content:"`

	Find     findCommand     `cmd:"" group:"Players:" help:"Search for players by a part of their name."`
	Show     showCommand     `cmd:"" group:"Players:" help:"Show a player as of now."`
	History  historyCommand  `cmd:"" group:"Players:" help:"Show a player's revisions, with each change and its cause."`
	Verify   verifyCommand   `cmd:"" group:"Players:" help:"Replay the journal, and check that it gives the stored state."`
	Grant    grantCommand    `cmd:"" group:"Players:" help:"Give a player something, exactly once."`
	Grants   grantsCommand   `cmd:"" group:"Players:" help:"List a player's grants, with their keys."`
	TakeBack takeBackCommand `cmd:"" group:"Players:" help:"Take back a refunded grant, exactly once."`
	Mail     mailCommand     `cmd:"" group:"Players:" help:"Send a letter, with or without a gift, to a player or to everyone."`
	Restore  restoreCommand  `cmd:"" group:"Players:" help:"Take a player back to an earlier moment, or mend their save."`
	Token    tokenCommand    `cmd:"" group:"Players:" help:"Print a new token with which a player can connect."`
	Export   exportCommand   `cmd:"" group:"Players:" help:"Print all that is kept about a player, as JSON."`
	Erase    eraseCommand    `cmd:"" group:"Players:" help:"Remove a player for good."`
	Import   importCommand   `cmd:"" group:"Players:" help:"Add players from JSON or JSON Lines, all or none."`

	Account      accountCommand      `cmd:"" group:"Accounts:" help:"Show how a player signs in, and their sessions."`
	Ban          banCommand          `cmd:"" group:"Accounts:" help:"Close a player's connections, and keep them out."`
	Unban        unbanCommand        `cmd:"" group:"Accounts:" help:"Let a player back in."`
	SignOut      signOutCommand      `cmd:"" group:"Accounts:" help:"End all of a player's sessions."`
	RecoveryCode recoveryCodeCommand `cmd:"" group:"Accounts:" help:"Print a code with which a player can set a new password."`

	Leaderboard leaderboardCommand `cmd:"" group:"Moderation:" help:"Show the top of a leaderboard, as players see it."`
	Name        struct {
		Hide     hideNameCommand `cmd:"" help:"Hide a player's name from others, or show another in its place."`
		Show     showNameCommand `cmd:"" help:"Show a hidden name again."`
		Reserve  reserveCommand  `cmd:"" help:"Keep players and guilds from taking names."`
		Release  releaseCommand  `cmd:"" help:"Free a reserved name."`
		Reserved reservedCommand `cmd:"" help:"List the reserved names."`
	} `cmd:"" group:"Moderation:"`

	Table struct {
		List  listTablesCommand `cmd:"" help:"List the shared tables that are open."`
		Show  showTableCommand  `cmd:"" help:"Replay a table, as its players saw it."`
		Seats seatsCommand      `cmd:"" help:"List the tables at which a player sits."`
		Close closeTableCommand `cmd:"" help:"Void a table's round and send its chips home, or mend a damaged one."`
	} `cmd:"" group:"Tables:"`

	Guild struct {
		List    listGuildsCommand   `cmd:"" help:"List the guilds."`
		Show    showGuildCommand    `cmd:"" help:"Show a guild's members, holdings and goals."`
		Rename  renameGuildCommand  `cmd:"" help:"Hide a guild's name, or give it another."`
		Censor  censorGuildCommand  `cmd:"" help:"Empty a guild's notice, or replace it."`
		Disband disbandGuildCommand `cmd:"" help:"Remove all members of a guild, with all that it owns."`
		Mend    mendGuildCommand    `cmd:"" help:"Rebuild a damaged guild from its journal."`
	} `cmd:"" group:"Guilds:"`

	Backup        backupCommand        `cmd:"" group:"Storage:" help:"Copy the database to a new file, also while it is served."`
	RestoreBackup restoreBackupCommand `cmd:"" group:"Storage:" help:"Make a backup the database. The one that was there is kept."`
	Move          moveCommand          `cmd:"" group:"Storage:" help:"Copy the game from its SQLite file to PostgreSQL, and verify it there."`
	RepairClock   repairClockCommand   `cmd:"" group:"Storage:" help:"Declare this machine's clock right, after a wrong one or a long outage."`

	Key struct {
		Add    addKeyCommand    `cmd:"" help:"Make a key to the admin interface, and print its secret."`
		Remove removeKeyCommand `cmd:"" help:"Revoke a key."`
		List   listKeysCommand  `cmd:"" help:"List the keys."`
	} `cmd:"" group:"Access:"`
	Deeds deedsCommand `cmd:"" group:"Access:" help:"Show who did what."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills, which loses nothing either
	var cli commands
	call := kong.Parse(&cli,
		kong.Name("tickless"),
		kong.Description("A server for idle games. The other commands work beside it, or without it."),
		kong.Writers(os.Stdout, discreet{os.Stderr}),
		kong.DefaultEnvars("TICKLESS"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.TypeMapper(reflect.TypeFor[time.Time](), kong.MapperFunc(readTime)),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(&cli.database),
		kong.BindSingletonProvider(func() (*desk, error) { return cli.attach(ctx) }),
		serveDefaults,
	)
	call.FatalIfErrorf(errors.Join(call.Run(), cli.close()))
}
