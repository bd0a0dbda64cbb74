package server

import (
	"bufio"
	"errors"
	"net/http"
	"time"
)

// exportsAtOnce is few, since each replays a whole history.
const exportsAtOnce = 2

var errExportsBusy = errors.New("too many exports are under way")

func (s *Server) export(c *call) (any, error) {
	select {
	case s.exports <- struct{}{}:
		defer func() { <-s.exports }()
	default:
		return nil, errExportsBusy
	}
	if err := s.accounts.CountExport(c.caller); err != nil {
		return nil, err
	}
	c.w.Header().Set("Content-Type", "application/json")
	c.w.Header().Set("Cache-Control", "no-store")
	sent := &stream{w: c.w, patience: s.config.Limits.Patience}
	out := bufio.NewWriterSize(sent, 64<<10)
	err := s.operator.ExportOwn(c.ctx, c.caller.Player, out)
	if err == nil {
		err = out.Flush()
	}
	if err != nil && sent.begun {
		panic(http.ErrAbortHandler) // The status is out, so only a broken connection can say that this is not all.
	}
	return nil, err
}

// stream is a response that may take long, as long as the client keeps reading.
type stream struct {
	w        http.ResponseWriter
	patience time.Duration
	begun    bool
}

func (s *stream) Write(data []byte) (int, error) {
	s.begun = true
	_ = http.NewResponseController(s.w).SetWriteDeadline(time.Now().Add(s.patience)) // if it fails, so does the write
	return s.w.Write(data)
}
