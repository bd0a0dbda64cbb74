package backup

import (
	"context"
	"strconv"
	"strings"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// moderationMatter is matterOf for names and planned pushes.
func moderationMatter(line record.AuditLine) matter {
	switch line.Action {
	case admin.LoggedHideName, admin.LoggedShowName:
		return matter{action: admin.LoggedHideName, player: line.Player}
	case admin.LoggedReserve, admin.LoggedRelease:
		name, _ := strconv.Unquote(line.Detail) // A damaged line is about no name.
		return matterOfRuling(record.Ruling{Kind: record.Reservation, Subject: names.Outline(name)})
	case admin.LoggedPlan, admin.LoggedCancelPlan, admin.LoggedPlannedPush, admin.LoggedFailedPush:
		at, _, _ := strings.Cut(line.Detail, " ")
		return matterOfRuling(record.Ruling{Kind: record.PlannedPush, Subject: at})
	}
	return matter{}
}

func matterOfRuling(r record.Ruling) matter {
	if r.Kind == record.BanEnd {
		return matter{action: admin.LoggedBan, player: r.Player}
	}
	return matter{action: string(r.Kind), key: r.Subject}
}

// rulings believes the later database on each matter on which it has audit lines that the draft lacks.
// Each change of a ruling has such a line, so on all others the two agree, or only the draft knows better.
func (c *carrier) rulings(ctx context.Context) error {
	changes := map[matter]record.Ruling{}
	err := c.EachRuling(ctx, func(own record.Ruling) error {
		own.Body = nil
		changes[matterOfRuling(own)] = own
		return nil
	})
	if err != nil {
		return err
	}
	err = c.later.EachRuling(ctx, func(later record.Ruling) error {
		changes[matterOfRuling(later)] = later
		return nil
	})
	for about, ruling := range changes {
		if err == nil && (c.laterDid[about] || !c.draftDid[about] && ruling.Body != nil) {
			err = c.PutRuling(ctx, ruling)
		}
	}
	return err
}

// withNamesHidden decides between the draft's and the later word on a player's name, as for a ban.
func (c *carrier) withNamesHidden(kept, own, later record.Account) (record.Account, error) {
	switch name := (matter{action: admin.LoggedHideName, player: own.Player}); {
	case c.laterDid[name]:
		return account.WithNamesHiddenAs(kept, later)
	case c.draftDid[name]:
		return account.WithNamesHiddenAs(kept, own)
	}
	return kept, nil
}

func (d *draft) holdOverduePushes(ctx context.Context) error {
	held, err := d.operator.HoldOverduePushes(ctx, d.order.By, d.order.Clock())
	for _, at := range held {
		d.report.note("the push that was planned for %s will not happen, since its time has passed; push it again if it is wanted", at)
	}
	return err
}
