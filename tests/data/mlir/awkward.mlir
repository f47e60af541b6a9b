// Quoted names, missing and foreign locations, nested modules, and ops that cannot be inlined.
module @top {
  func.func private @"[bold]a\22 b\1B[31m{x}"(%x: i32) -> i32 {
    %0 = arith.muli %x, %x : i32 loc(unknown)
    return %0 : i32
  }
  func.func private @dead(%x: i32) -> i32 {
    %0 = call @f(%x) : (i32) -> i32
    return %0 : i32
  }
  func.func @f(%x: i32) -> i32 {
    %0 = call @"[bold]a\22 b\1B[31m{x}"(%x) : (i32) -> i32 loc(unknown)
    %1 = call @"[bold]a\22 b\1B[31m{x}"(%0) {no_inline} : (i32) -> i32 loc(unknown)
    %f = arith.constant false
    scf.if %f { %9 = func.call @unreg(%x) : (i32) -> i32 }
    %2 = call @unreg(%1) : (i32) -> i32 loc("model.py":3:4 to 3:9)
    call @omp() : () -> () loc(fused["n"("model.py":7:1), "b.py":1:1])
    return %2 : i32
  }
  func.func @unreg(%x: i32) -> i32 {
    %0 = "foo.bar"(%x) {s = "a \" loc(\"1\") @z ({"} : (i32) -> i32
    return %0 : i32
  }
  func.func @omp() { omp.barrier
    return }
  func.func @ind(%p: (i32) -> i32, %x: i32) -> i32 { %0 = call_indirect %p(%x) : (i32) -> i32
    return %0 : i32 }
  module @inner {
    func.func private @g() { return }
    func.func @f() { call @g() : () -> ()
      return }
  }
  module {
    llvm.func @v(%a: i32, ...) { llvm.return }
    llvm.func @bv(%p: !llvm.ptr {llvm.byval = i64}) { %c = llvm.mlir.constant(1:i64):i64
      llvm.store volatile %c, %p : i64, !llvm.ptr
      llvm.return }
    llvm.func @tiny() { llvm.return }
    llvm.func @f(%a: i32, %p: !llvm.ptr) {
      llvm.call @v(%a) vararg(!llvm.func<void (i32, ...)>) : (i32) -> ()
      llvm.call @bv(%p) : (!llvm.ptr) -> ()
      llvm.call @bv(%p) : (!llvm.ptr) -> ()
      llvm.call @tiny() : () -> ()
      llvm.call %p() : !llvm.ptr, () -> ()
      llvm.return }
  }
}
