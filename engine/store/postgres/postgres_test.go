package postgres

import (
	"testing"

	"example.com/tickless/engine/store"
	"example.com/tickless/engine/store/postgres/pgtest"
	"example.com/tickless/engine/store/storetest"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func TestPostgreSQLKeepsTheContract(t *testing.T) {
	cluster := pgtest.Start(t)
	storetest.Run(t, func(t *testing.T) store.Store {
		t.Helper()
		return serve(t, cluster.Database(t))
	})
}
