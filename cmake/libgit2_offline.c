// Stands in for the TLS, SSH and Kerberos parts of a static libgit2, which the linker then leaves out. rcg never lets
// libgit2 use the network, and loading those parts and their certificates takes longer than most commits' checks.

int git_mbedtls_stream_global_init(void) { return 0; }
int git_transport_ssh_global_init(void) { return 0; }

int git_mbedtls__set_cert_location(void) { return -1; }
int git_mbedtls_stream_new(void) { return -1; }
int git_mbedtls_stream_wrap(void) { return -1; }
int git_smart_subtransport_ssh(void) { return -1; }
int git_http_auth_negotiate(void) { return -1; }
