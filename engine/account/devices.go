package account

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/record"
)

// shortestDeviceKey keeps out keys that are short enough to guess.
const shortestDeviceKey = 20

var errDeviceKey = &Refusal{BadRequest, fmt.Sprintf("A device's key is a random string of at least %d characters.", shortestDeviceKey)}

// knownDevice is one on which the owner has been signed in. Its wrong passwords are counted apart from strangers'.
// It stays known when it signs out or its session expires, but not when it is signed out from elsewhere.
type knownDevice struct {
	Key record.Digest `cbor:"1,keyasint"`
	// Session is the id of its latest.
	Session string `cbor:"2,keyasint"`
}

// deviceHash differs between accounts, so that the database does not tell who shares a device.
func (a *account) deviceHash(key string) record.Digest {
	return digest("device", a.player.String(), key)
}

func (a *account) knows(key string) bool {
	hash := a.deviceHash(key)
	return slices.ContainsFunc(a.Devices, func(d knownDevice) bool { return d.Key == hash })
}

// remember notes the device of a session, if it has given a key.
func (a *account) remember(key string, s *session) error {
	if key == "" {
		return nil
	} else if len(key) < shortestDeviceKey {
		return errDeviceKey
	}
	known := knownDevice{Key: a.deviceHash(key), Session: s.ID}
	a.forget(func(d knownDevice) bool { return d.Key == known.Key || d.Session == known.Session })
	a.Devices = append(a.Devices, known)
	a.Devices = a.Devices[max(0, len(a.Devices)-MaxSessions):]
	return nil
}

func (a *account) forget(which func(knownDevice) bool) {
	a.Devices = slices.DeleteFunc(a.Devices, which)
}

func (a *account) newestSession() *session { return a.Sessions[len(a.Sessions)-1] }
