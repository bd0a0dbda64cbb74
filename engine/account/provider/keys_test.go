package provider

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"fmt"
	"testing"
)

// published is one RSA key in each of the forms in which providers give theirs.
func published(t testing.TB) (*rsa.PublicKey, map[string]string) {
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.CreateCertificate(rand.Reader, new(x509.Certificate), new(x509.Certificate), private.Public(), private)
	if err != nil {
		t.Fatal(err)
	}
	encode, thumbprint := base64.RawURLEncoding.EncodeToString, sha1.Sum(certificate)
	jwk := func(modulus, more string) string {
		return fmt.Sprintf(`{"kty":"RSA","kid":"k1","use":"sig","alg":"RS256","e":"AQAB","n":%q%s}`, modulus, more)
	}
	modulus := encode(private.N.Bytes())
	hexThumbprint := fmt.Sprintf(`,"x5c":[%q],"x5t":%q`, base64.StdEncoding.EncodeToString(certificate), encode([]byte(hex.EncodeToString(thumbprint[:]))))
	return &private.PublicKey, map[string]string{
		"a plain JWKS":                   `{"keys":[` + jwk(modulus, "") + `]}`,
		"Auth0's thumbprint in hex":      `{"keys":[` + jwk(modulus, hexThumbprint) + `]}`,
		"a padded modulus with a zero":   `{"keys":[` + jwk(base64.URLEncoding.EncodeToString(append([]byte{0}, private.N.Bytes()...)), "") + `]}`,
		"Firebase's map of certificates": fmt.Sprintf(`{"k1":%q}`, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})),
		"among keys of no use": `{"keys":[{"kty":"AKP","kid":"new"},{"kty":"RSA","n":7},{"kty":"oct","k":"c2VjcmV0"},null,` +
			`{"kty":"RSA","use":"enc","e":"AQAB","n":"` + modulus + `"},` + jwk(modulus, `,"issuer":"x"`) + `]}`,
	}
}

func TestKeySetsAsTheyArePublished(t *testing.T) {
	want, forms := published(t)
	for form, document := range forms {
		if keys, err := parseKeys([]byte(document)); err != nil || len(keys) != 1 || keys[0].id != "k1" || !want.Equal(keys[0].public) {
			t.Errorf("%s: got %v, %v", form, keys, err)
		}
	}
}

func FuzzAKeySetHasKeysOrAnError(f *testing.F) {
	_, forms := published(f)
	for _, document := range forms {
		f.Add([]byte(document))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		if keys, err := parseKeys(document); (len(keys) == 0) == (err == nil) {
			t.Errorf("got %v, %v", keys, err)
		}
	})
}
