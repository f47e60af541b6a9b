; ModuleID = 'predicates.hip'
; clang 23's IR of predicates.hip for --offload-arch=amdgcnspirv, less its record of the command line.
source_filename = "predicates.hip"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32:64-S32-G1-P4-A0"
target triple = "spirv64-amd-amdhsa"

@__hip_cuid_c5389e27fe752c90 = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(1) @__hip_cuid_c5389e27fe752c90 to ptr addrspace(4))], section "llvm.metadata"

; Function Attrs: convergent mustprogress nounwind
define spir_func noundef i32 @_Z11blend_cdna2i(i32 noundef %0) addrspace(4) #0 !dbg !15 {
  %2 = alloca i32, align 4
  %3 = addrspacecast ptr %2 to ptr addrspace(4)
  store i32 %0, ptr addrspace(4) %3, align 4, !tbaa !18
  %4 = load i32, ptr addrspace(4) %3, align 4, !dbg !19, !tbaa !18
  %5 = mul nsw i32 %4, 90, !dbg !20
  %6 = add nsw i32 %5, 1, !dbg !21
  ret i32 %6, !dbg !22
}

; Function Attrs: convergent mustprogress nounwind
define spir_func noundef i32 @_Z10blend_rdnai(i32 noundef %0) addrspace(4) #0 !dbg !23 {
  %2 = alloca i32, align 4
  %3 = addrspacecast ptr %2 to ptr addrspace(4)
  store i32 %0, ptr addrspace(4) %3, align 4, !tbaa !18
  %4 = load i32, ptr addrspace(4) %3, align 4, !dbg !24, !tbaa !18
  %5 = shl i32 %4, 5, !dbg !25
  %6 = load i32, ptr addrspace(4) %3, align 4, !dbg !26, !tbaa !18
  %7 = xor i32 %5, %6, !dbg !27
  ret i32 %7, !dbg !28
}

; Function Attrs: convergent mustprogress nounwind
define spir_func noundef i32 @_Z14blend_anywherei(i32 noundef %0) addrspace(4) #0 !dbg !29 {
  %2 = alloca i32, align 4
  %3 = addrspacecast ptr %2 to ptr addrspace(4)
  store i32 %0, ptr addrspace(4) %3, align 4, !tbaa !18
  %4 = load i32, ptr addrspace(4) %3, align 4, !dbg !30, !tbaa !18
  %5 = add nsw i32 %4, 1, !dbg !31
  ret i32 %5, !dbg !32
}

; Function Attrs: convergent mustprogress norecurse nounwind
define spir_kernel void @_Z5blendPi(ptr addrspace(1) noundef %0) addrspace(4) #1 !dbg !33 !max_work_group_size !34 {
  %2 = alloca ptr addrspace(4), align 8
  %3 = alloca ptr addrspace(4), align 8
  %4 = addrspacecast ptr %3 to ptr addrspace(4)
  store ptr addrspace(1) %0, ptr %2, align 8
  %5 = load ptr addrspace(4), ptr %2, align 8, !tbaa !35
  store ptr addrspace(4) %5, ptr addrspace(4) %4, align 8, !tbaa !35
  %6 = call addrspace(4) i1 @llvm.spv.named.boolean.spec.constant(i32 -1, i1 false, metadata !38), !dbg !39
  br i1 %6, label %7, label %12, !dbg !39

7:                                                ; preds = %1
  %8 = load ptr addrspace(4), ptr addrspace(4) %4, align 8, !dbg !40, !tbaa !35
  %9 = load i32, ptr addrspace(4) %8, align 4, !dbg !41, !tbaa !18
  %10 = call spir_func noundef addrspace(4) i32 @_Z11blend_cdna2i(i32 noundef %9) #3, !dbg !42
  %11 = load ptr addrspace(4), ptr addrspace(4) %4, align 8, !dbg !43, !tbaa !35
  store i32 %10, ptr addrspace(4) %11, align 4, !dbg !44, !tbaa !18
  br label %25, !dbg !45

12:                                               ; preds = %1
  %13 = call addrspace(4) i1 @llvm.spv.named.boolean.spec.constant(i32 -1, i1 false, metadata !46), !dbg !47
  br i1 %13, label %14, label %19, !dbg !47

14:                                               ; preds = %12
  %15 = load ptr addrspace(4), ptr addrspace(4) %4, align 8, !dbg !48, !tbaa !35
  %16 = load i32, ptr addrspace(4) %15, align 4, !dbg !49, !tbaa !18
  %17 = call spir_func noundef addrspace(4) i32 @_Z10blend_rdnai(i32 noundef %16) #3, !dbg !50
  %18 = load ptr addrspace(4), ptr addrspace(4) %4, align 8, !dbg !51, !tbaa !35
  store i32 %17, ptr addrspace(4) %18, align 4, !dbg !52, !tbaa !18
  br label %24, !dbg !53

19:                                               ; preds = %12
  %20 = load ptr addrspace(4), ptr addrspace(4) %4, align 8, !dbg !54, !tbaa !35
  %21 = load i32, ptr addrspace(4) %20, align 4, !dbg !55, !tbaa !18
  %22 = call spir_func noundef addrspace(4) i32 @_Z14blend_anywherei(i32 noundef %21) #3, !dbg !56
  %23 = load ptr addrspace(4), ptr addrspace(4) %4, align 8, !dbg !57, !tbaa !35
  store i32 %22, ptr addrspace(4) %23, align 4, !dbg !58, !tbaa !18
  br label %24

24:                                               ; preds = %19, %14
  br label %25

25:                                               ; preds = %24, %7
  ret void, !dbg !59
}

; Function Attrs: nounwind
declare i1 @llvm.spv.named.boolean.spec.constant(i32 immarg, i1 immarg, metadata) addrspace(4) #2

attributes #0 = { convergent mustprogress nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+16-bit-insts,+add-min-max-insts,+ashr-pk-insts,+asynccnt,+atomic-buffer-global-pk-add-f16-insts,+atomic-buffer-pk-add-bf16-inst,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f32,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+bf16-cvt-insts,+bf16-pk-insts,+bf16-trans-insts,+bf8-cvt-scale-insts,+bitop3-insts,+ci-insts,+clusters,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot11-insts,+dot12-insts,+dot13-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dot8-insts,+dot9-insts,+dpp,+f16bf16-to-fp6bf6-cvt-scale-insts,+f32-to-f16bf16-cvt-sr-insts,+flat-global-insts,+fp4-cvt-scale-insts,+fp6bf6-cvt-scale-insts,+fp8-conversion-insts,+fp8-cvt-scale-insts,+fp8-insts,+fp8e5m3-insts,+gfx10-3-insts,+gfx10-insts,+gfx11-insts,+gfx12-insts,+gfx1250-insts,+gfx1251-gemm-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+gfx950-insts,+gws,+image-insts,+lerp-inst,+mai-insts,+mcast-load-insts,+mqsad-insts,+mqsad-pk-insts,+msad-insts,+permlane16-swap,+permlane32-swap,+pk-add-min-max-insts,+prng-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+s-wakeup-barrier-inst,+sad-insts,+setprio-inc-wg-inst,+swmmac-gfx1200-insts,+swmmac-gfx1250-insts,+tanh-insts,+tensor-cvt-lut-insts,+transpose-load-f4f6-insts,+vmem-pref-insts,+vmem-to-lds-load-insts,+wavefrontsize32,+wavefrontsize64,+wmma-128b-insts,+wmma-256b-insts,+xf32-insts" "uniform-work-group-size" }
attributes #1 = { convergent mustprogress norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-features"="+16-bit-insts,+add-min-max-insts,+ashr-pk-insts,+asynccnt,+atomic-buffer-global-pk-add-f16-insts,+atomic-buffer-pk-add-bf16-inst,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f32,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+bf16-cvt-insts,+bf16-pk-insts,+bf16-trans-insts,+bf8-cvt-scale-insts,+bitop3-insts,+ci-insts,+clusters,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot11-insts,+dot12-insts,+dot13-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dot8-insts,+dot9-insts,+dpp,+f16bf16-to-fp6bf6-cvt-scale-insts,+f32-to-f16bf16-cvt-sr-insts,+flat-global-insts,+fp4-cvt-scale-insts,+fp6bf6-cvt-scale-insts,+fp8-conversion-insts,+fp8-cvt-scale-insts,+fp8-insts,+fp8e5m3-insts,+gfx10-3-insts,+gfx10-insts,+gfx11-insts,+gfx12-insts,+gfx1250-insts,+gfx1251-gemm-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+gfx950-insts,+gws,+image-insts,+lerp-inst,+mai-insts,+mcast-load-insts,+mqsad-insts,+mqsad-pk-insts,+msad-insts,+permlane16-swap,+permlane32-swap,+pk-add-min-max-insts,+prng-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+s-wakeup-barrier-inst,+sad-insts,+setprio-inc-wg-inst,+swmmac-gfx1200-insts,+swmmac-gfx1250-insts,+tanh-insts,+tensor-cvt-lut-insts,+transpose-load-f4f6-insts,+vmem-pref-insts,+vmem-to-lds-load-insts,+wavefrontsize32,+wavefrontsize64,+wmma-128b-insts,+wmma-256b-insts,+xf32-insts" "uniform-work-group-size" }
attributes #2 = { nounwind }
attributes #3 = { convergent nounwind "uniform-work-group-size" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!opencl.ocl.version = !{!8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !1, producer: "clang version 23.1.3", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "predicates.hip", directory: ".", checksumkind: CSK_MD5, checksum: "c12950282372df15cf13acf822b08b0e")
!2 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!3 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!4 = !{i32 7, !"Dwarf Version", i32 5}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 7, !"frame-pointer", i32 2}
!8 = !{i32 0, i32 0}
!9 = !{!"clang version 23.1.3"}
!10 = !{!11, !12, i64 0}
!11 = !{!"__libc_errno", !12, i64 0}
!12 = !{!"int", !13, i64 0}
!13 = !{!"omnipotent char", !14, i64 0}
!14 = !{!"Simple C++ TBAA"}
!15 = distinct !DISubprogram(name: "blend_cdna2", scope: !1, file: !1, line: 5, type: !16, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!16 = !DISubroutineType(types: !17)
!17 = !{}
!18 = !{!12, !12, i64 0}
!19 = !DILocation(line: 5, column: 44, scope: !15)
!20 = !DILocation(line: 5, column: 46, scope: !15)
!21 = !DILocation(line: 5, column: 51, scope: !15)
!22 = !DILocation(line: 5, column: 37, scope: !15)
!23 = distinct !DISubprogram(name: "blend_rdna", scope: !1, file: !1, line: 6, type: !16, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!24 = !DILocation(line: 6, column: 44, scope: !23)
!25 = !DILocation(line: 6, column: 46, scope: !23)
!26 = !DILocation(line: 6, column: 54, scope: !23)
!27 = !DILocation(line: 6, column: 52, scope: !23)
!28 = !DILocation(line: 6, column: 36, scope: !23)
!29 = distinct !DISubprogram(name: "blend_anywhere", scope: !1, file: !1, line: 7, type: !16, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!30 = !DILocation(line: 7, column: 47, scope: !29)
!31 = !DILocation(line: 7, column: 49, scope: !29)
!32 = !DILocation(line: 7, column: 40, scope: !29)
!33 = distinct !DISubprogram(name: "blend", scope: !1, file: !1, line: 9, type: !16, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!34 = !{i32 1024, i32 1, i32 1}
!35 = !{!36, !36, i64 0}
!36 = !{!"p1 int", !37, i64 0}
!37 = !{!"any pointer", !13, i64 0}
!38 = !{!"is.gfx90a"}
!39 = !DILocation(line: 10, column: 7, scope: !33)
!40 = !DILocation(line: 11, column: 26, scope: !33)
!41 = !DILocation(line: 11, column: 25, scope: !33)
!42 = !DILocation(line: 11, column: 13, scope: !33)
!43 = !DILocation(line: 11, column: 6, scope: !33)
!44 = !DILocation(line: 11, column: 11, scope: !33)
!45 = !DILocation(line: 11, column: 5, scope: !33)
!46 = !{!"has.gfx10-insts"}
!47 = !DILocation(line: 12, column: 12, scope: !33)
!48 = !DILocation(line: 13, column: 25, scope: !33)
!49 = !DILocation(line: 13, column: 24, scope: !33)
!50 = !DILocation(line: 13, column: 13, scope: !33)
!51 = !DILocation(line: 13, column: 6, scope: !33)
!52 = !DILocation(line: 13, column: 11, scope: !33)
!53 = !DILocation(line: 13, column: 5, scope: !33)
!54 = !DILocation(line: 15, column: 29, scope: !33)
!55 = !DILocation(line: 15, column: 28, scope: !33)
!56 = !DILocation(line: 15, column: 13, scope: !33)
!57 = !DILocation(line: 15, column: 6, scope: !33)
!58 = !DILocation(line: 15, column: 11, scope: !33)
!59 = !DILocation(line: 16, column: 1, scope: !33)
