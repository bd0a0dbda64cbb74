package record

import "testing"

func TestKeysKeepKindsApart(t *testing.T) {
	for _, id := range []int64{1, 12, 1<<50 - 1, 1<<56 - 1} {
		player, table := PlayerID(id).Key(), TableID(id).Key()
		if int64(player) != id || player.Player() != PlayerID(id) || player.Table() != 0 || player > Players.Last() {
			t.Errorf("player %d has the key %d", id, player)
		}
		if table.Table() != TableID(id) || table.Player() != 0 || table < Tables.First() || table > Tables.Last() {
			t.Errorf("table %d has the key %d", id, table)
		}
	}
	for _, id := range []int64{0, -1, 1 << 56, 1<<56 + 1, 1<<63 - 1} {
		if key := PlayerID(id).Key(); key != 0 {
			t.Errorf("the number %d, which no player can have, has the key %d", id, key)
		}
	}
}
