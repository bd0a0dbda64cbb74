package sqlite

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows ignores a file's mode, and gives a new file the permissions of its folder unless it is made with its own.

// ownersOnly lets in this user and, as root is elsewhere, the system and its administrators. It inherits nothing.
func ownersOnly(inheritance string) (*windows.SECURITY_DESCRIPTOR, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	return windows.SecurityDescriptorFromString(fmt.Sprintf("D:P(A;%[1]s;FA;;;%[2]s)(A;%[1]s;FA;;;SY)(A;%[1]s;FA;;;BA)", inheritance, user.User.Sid))
}

func attributes(access *windows.SECURITY_DESCRIPTOR) *windows.SecurityAttributes {
	return &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), SecurityDescriptor: access}
}

func privateFolder(prefix string) (string, error) {
	path := prefix + rand.Text()[:10]
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return "", err
	}
	access, err := ownersOnly("OICI")
	if err != nil {
		return "", err
	}
	if err := windows.CreateDirectory(name, attributes(access)); err != nil {
		return "", &fs.PathError{Op: "mkdir", Path: path, Err: err}
	}
	return path, nil
}

func privateFile(folder string) (string, error) {
	access, err := ownersOnly("")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, rand.Text()[:10])
	return path, createWith(path, access)
}

func createWith(path string, access *windows.SECURITY_DESCRIPTOR) error {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	file, err := windows.CreateFile(name, windows.GENERIC_WRITE, shared, attributes(access), windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return &fs.PathError{Op: "create", Path: path, Err: err}
	}
	return windows.CloseHandle(file)
}

// guardCompanions makes them, empty and with the permissions of their database, before SQLite would make them with the folder's.
func guardCompanions(database string) error {
	access, err := windows.GetNamedSecurityInfo(database, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return &fs.PathError{Op: "read the permissions of", Path: database, Err: err}
	}
	list, _, err := access.DACL()
	if err != nil {
		return nil // The file system keeps none.
	}
	for _, ending := range companions {
		err := createWith(database+ending, access)
		if errors.Is(err, fs.ErrExist) {
			// A reader may have left it. One that cannot be changed is another user's, whose program has guarded it.
			const protected = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
			_ = windows.SetNamedSecurityInfo(database+ending, windows.SE_FILE_OBJECT, protected, nil, nil, list, nil)
		} else if err != nil {
			return err
		}
	}
	return nil
}
