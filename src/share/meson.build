share_sources = files(
  'address.c',
  'channel.c',
  'ledger.c',
  'message.c',
  'poster.c',
  'webhook.c',
)

share_deps = [store_dep, soup_dep]
share_dep = declare_dependency(
  dependencies: share_deps,
  link_with: static_library('alea-share', share_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: share_deps,
  ),
)
