package session

import (
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/wire"
)

// Request is a message from a client. One of type host.AskNothing is malformed.
type Request struct {
	wire.Request
	// Malformed says what is wrong with it.
	Malformed string
}

// DecodeFirst reads the message with which a client starts.
func DecodeFirst(message []byte) Request {
	request, err := wire.Decode(message)
	if err != nil {
		return Request{request, err.Error()}
	}
	return Request{Request: request}
}

// Decode reads any later message.
func Decode(message []byte) Request {
	request := DecodeFirst(message)
	if request.Type == host.AskHello {
		return Request{Malformed: "hello may be sent only once"}
	}
	return request
}

// NotHello is the answer to a first message that opens no session. For a hello, its Code is empty.
func (r *Request) NotHello() host.Reply {
	switch r.Type {
	case host.AskHello:
		return host.Reply{}
	case host.AskNothing:
		return host.Malformed(r.Malformed)
	default:
		return host.Unauthorized.Reply()
	}
}
