package account

// The bodies of the account routes. The SDK's types are generated from them.

// Credentials are a name with its password, or a JWT. To register, a JWT proves an account that has no password yet.
type Credentials struct {
	Name     string `json:"name,omitempty"`
	Password string `json:"password,omitempty"`
	JWT      string `json:"jwt,omitempty"`
	// DeviceKey is a secret that the device has made up and keeps. Once the account knows it, strangers' wrong passwords do not hold it up.
	DeviceKey string `json:"deviceKey,omitempty"`
}

// Proof shows that the holder of a session owns the account. Either will do, and a guest needs none.
type Proof struct {
	Password string `json:"password,omitempty"`
	JWT      string `json:"jwt,omitempty"`
}

// PasswordChange is a Proof, with the password that takes over.
type PasswordChange struct {
	Password    string `json:"password,omitempty"`
	JWT         string `json:"jwt,omitempty"`
	NewPassword string `json:"newPassword"`
	DeviceKey   string `json:"deviceKey,omitempty"`
}

// Recovery spends a recovery code on a new password.
type Recovery struct {
	Name        string `json:"name"`
	Code        string `json:"code"`
	NewPassword string `json:"newPassword"`
	DeviceKey   string `json:"deviceKey,omitempty"`
}

// Rotation asks for a session's next token.
type Rotation struct {
	DeviceKey string `json:"deviceKey,omitempty"`
}

// Admission holds the only copy of whatever secrets a request has made.
type Admission struct {
	Player string `json:"player"`
	Name   string `json:"name,omitempty"`
	// Token is the one to use from now on.
	Token string `json:"token,omitempty"`
	// RecoveryCodes replace all earlier ones.
	RecoveryCodes []string `json:"recoveryCodes,omitempty"`
}

// Profile describes an account, without its secrets.
type Profile struct {
	Player string `json:"player"`
	// Guest says that there is no way in but a token.
	Guest bool `json:"guest"`
	// Name is there if the account has a password.
	Name string `json:"name,omitempty"`
	// Unlisted says that other players do not see the name: it has an @, was imported, or is Hidden.
	Unlisted bool `json:"unlisted,omitzero"`
	// Hidden says that an operator has hidden the name. Others then see the Alias, if there is one.
	Hidden bool   `json:"hidden,omitzero"`
	Alias  string `json:"alias,omitempty"`
	// Issuer and Subject are there if the account is linked to an identity provider.
	Issuer    string `json:"issuer,omitempty"`
	Subject   string `json:"subject,omitempty"`
	CodesLeft int    `json:"codesLeft"`
	Banned    bool   `json:"banned"`
	// BanEnds is there for a ban that ends by itself, in Unix milliseconds.
	BanEnds int64 `json:"banEnds,omitzero"`
	// Sessions are in the order in which they began.
	Sessions []SessionInfo `json:"sessions"`
}

// SessionInfo describes a session. Its times are Unix milliseconds.
type SessionInfo struct {
	ID string `json:"id"`
	// Current marks the one that asked.
	Current bool `json:"current"`
	// Device is the User-Agent with which it signed in.
	Device  string `json:"device,omitempty"`
	Created int64  `json:"created"`
	// Used is right to a day.
	Used int64 `json:"used"`
	// Expires is left out for a guest, whose sessions never do.
	Expires int64 `json:"expires,omitzero"`
}
