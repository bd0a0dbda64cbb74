package console

import (
	"errors"
	"net/http"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/history/audit"
)

// problem is the body of every error.
type problem struct {
	Code      admin.Code `json:"code"`
	Message   string     `json:"message"`
	Retryable bool       `json:"retryable"`
}

var statuses = map[admin.Code]int{
	admin.BadRequest: http.StatusBadRequest, admin.NotFound: http.StatusNotFound, admin.KeyConflict: http.StatusConflict,
	admin.Perishable: http.StatusUnprocessableEntity, admin.Refused: http.StatusUnprocessableEntity,
	admin.Lossy: http.StatusUnprocessableEntity,
}

func (c *Console) explain(err error) (int, problem) {
	refusal, refused := errors.AsType[*admin.Refusal](err)
	switch {
	case refused:
		return statuses[refusal.Code], problem{Code: refusal.Code, Message: refusal.Message}
	case errors.Is(err, account.ErrUnauthorized):
		return http.StatusUnauthorized, problem{Code: "unauthorized", Message: "send Authorization: Bearer and a secret from: tickless key add NAME"}
	case errors.Is(err, errScope):
		return http.StatusForbidden, problem{Code: "forbidden", Message: err.Error()}
	case errors.Is(err, record.ErrNotFound):
		return http.StatusNotFound, problem{Code: admin.NotFound, Message: err.Error()}
	case audit.IsFinding(err):
		return http.StatusInternalServerError, problem{Code: "save_damaged", Message: err.Error()}
	case errors.Is(err, clock.ErrDoubted):
		return http.StatusServiceUnavailable, problem{Code: "unavailable", Message: err.Error(), Retryable: true}
	}
	c.Log.Error("an admin call failed", "error", err)
	return http.StatusServiceUnavailable, problem{Code: "unavailable", Message: "the database failed; send it again", Retryable: true}
}
