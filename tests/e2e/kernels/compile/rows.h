// A named argument that only a header asks for.
#pragma once

constexpr uint32_t rows = get_named_compile_time_arg_val("rows");
