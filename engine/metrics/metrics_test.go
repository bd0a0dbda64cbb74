package metrics_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"example.com/tickless/engine/metrics"
)

func TestFreeDiskAndLeaderboardLagAreShown(t *testing.T) {
	for folder, free := range map[string]string{t.TempDir(): `[1-9]`, filepath.Join(t.TempDir(), "gone"): `NaN`} {
		m, response := metrics.New(), httptest.NewRecorder()
		m.WatchDisk(func() (float64, error) { return metrics.FreeBytes(folder) })
		m.WatchLeaderboards(func() time.Duration { return 90 * time.Second })
		m.Handler().ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
		for _, want := range []string{`\ntickless_disk_free_bytes ` + free, `\ntickless_leaderboard_lag_seconds 90\n`} {
			if !regexp.MustCompile(want).Match(response.Body.Bytes()) {
				t.Errorf("%s lacks %q", response.Body, want)
			}
		}
	}
}
