package edge

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// recheck is how long the files are taken to be unchanged.
	recheck = time.Second
	maxPEM  = 1 << 20
)

// certificate follows two files. It goes by their contents, so it does not
// matter whether a renewal rewrites them, renames others, or moves a link.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu        sync.Mutex
	current   *tls.Certificate
	cert, key []byte
	checked   time.Time
	// lastError keeps the log from repeating itself.
	lastError string
}

func openCertificate(certFile, keyFile string, log *slog.Logger) (*certificate, error) {
	if certFile == "" || keyFile == "" {
		return nil, errors.New("TLS needs both a certificate and its key")
	}
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	return c, c.load()
}

// get keeps the last good pair while the files do not fit, as happens halfway through a renewal.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.checked) < recheck {
		return c.current, nil
	}
	if err := c.load(); err == nil {
		c.lastError = ""
	} else if err.Error() != c.lastError {
		c.lastError = err.Error()
		c.log.Error("the TLS files cannot be used, so the old certificate goes on", "error", err)
	}
	return c.current, nil
}

func (c *certificate) load() error {
	c.checked = time.Now()
	cert, certErr := readPEM(c.certFile)
	key, keyErr := readPEM(c.keyFile)
	if err := errors.Join(certErr, keyErr); err != nil {
		return err
	}
	if bytes.Equal(cert, c.cert) && bytes.Equal(key, c.key) {
		return nil
	}
	if bytes.Contains(key, []byte("ENCRYPTED PRIVATE KEY")) || bytes.Contains(key, []byte(",ENCRYPTED")) {
		return fmt.Errorf("the key %s has a passphrase; take it off with: openssl pkey", c.keyFile)
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return fmt.Errorf("the certificate %s with the key %s: %w", c.certFile, c.keyFile, err)
	}
	c.current, c.cert, c.key = &pair, cert, key
	if expires := pair.Leaf.NotAfter; expires.Before(c.checked) {
		c.log.Error("the certificate has expired, and browsers will refuse it", "file", c.certFile, "expired", expires)
	} else {
		c.log.Info("the certificate was loaded", "file", c.certFile, "expires", expires)
	}
	return nil
}

// readPEM takes off a byte order mark, behind which the first block would be skipped in silence.
func readPEM(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxPEM), unicode.BOMOverride(transform.Nop)))
	if err == nil && !bytes.Contains(text, []byte("-----BEGIN ")) {
		err = fmt.Errorf("%s is not in PEM, the form that starts with -----BEGIN", path)
	}
	return text, err
}
